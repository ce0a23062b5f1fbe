"""The candidate version, the audit log, preferences, and a searchable history."""

import json

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"

_SEARCHED = "id, serial, verdict, lot, product, inspected_at, purpose, review"
_TALLIED = "quarter, product, lot, purpose, is_retest, verdict, review"
_KEY = """strftime('%s', {0}.inspected_at) / 900, {0}.product, {0}.lot, {0}.purpose,
    {0}.retest_of IS NOT NULL, {0}.verdict, coalesce({0}.review, '')"""
_COUNT = f"""INSERT INTO tallies VALUES ({_KEY}, {{1}}, {{0}}.id, {{0}}.id)
    ON CONFLICT ({_TALLIED}) DO UPDATE SET units = units + excluded.units,
    first_id = min(first_id, excluded.first_id), last_id = max(last_id, excluded.last_id);"""


def upgrade() -> None:
    # The version that was active when this one was made, and whether it has been active itself.
    op.add_column("versions", sa.Column("base", sa.Integer))
    op.add_column("versions", sa.Column("released", sa.Boolean, server_default=sa.true()))
    op.execute("UPDATE versions SET base = nullif(number - 1, 0)")
    op.create_table("candidate", sa.Column("version", sa.Integer, primary_key=True))
    op.create_table(
        "audit",
        sa.Column("id", sa.Integer, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("at", "who", "action", "detail")),
    )
    op.create_table(
        "preferences",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("value", sa.JSON),
    )
    for column in (
        sa.Column("lot", sa.Text, nullable=False, server_default=""),
        sa.Column("operator", sa.Text, nullable=False, server_default=""),
        sa.Column("purpose", sa.Text, nullable=False, server_default="production"),
        sa.Column("seconds", sa.Float),
        sa.Column("retest_of", sa.Integer),
        sa.Column("review", sa.Text),
    ):
        op.add_column("inspections", column)
    _index_inspections()
    _tally_inspections()
    _list_defects()
    _account_for_images()


def _index_inspections() -> None:
    """A row is long, so each index holds everything that a search asks of it."""
    for name, part in (
        ("all", ""),
        ("rejected", "WHERE verdict != 'PASS'"),
        ("reviewed", "WHERE review IS NOT NULL"),
    ):
        op.execute(f"CREATE INDEX inspections_{name} ON inspections ({_SEARCHED}) {part}")
    op.execute("CREATE INDEX inspections_by_prefix ON inspections (serial COLLATE NOCASE)")


def _tally_inspections() -> None:
    """By the quarter of an hour, since every time zone's days begin on one."""
    op.execute(
        f"""CREATE TABLE tallies (
            quarter INTEGER, product TEXT, lot TEXT, purpose TEXT, is_retest INTEGER, verdict TEXT,
            review TEXT, units INTEGER, first_id INTEGER, last_id INTEGER, PRIMARY KEY ({_TALLIED})
        ) WITHOUT ROWID"""
    )
    op.execute(
        f"""INSERT INTO tallies SELECT {_KEY.format("inspections")}, count(*), min(id), max(id)
        FROM inspections GROUP BY 1, 2, 3, 4, 5, 6, 7"""
    )
    add, remove = _COUNT.format("new", 1), _COUNT.format("old", -1)
    for event, steps in (("insert", add), ("update", remove + add), ("delete", remove)):
        op.execute(f"CREATE TRIGGER tally_{event} AFTER {event} ON inspections BEGIN {steps} END")


def _list_defects() -> None:
    """Those that count against a part at its first test in production, at their frame position."""
    table = op.create_table(
        "defects",
        sa.Column("id", sa.Integer, primary_key=True),
        *(
            sa.Column(n, sa.Text, nullable=False)
            for n in ("inspected_at", "product", "lot", "kind")
        ),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("x", "y")),
    )
    op.create_index("defects_by_kind", "defects", ["kind", "inspected_at", "product", "lot"])
    rejects = (
        "SELECT inspected_at, product, defects, shots FROM inspections WHERE verdict != 'PASS'"
    )
    rows = []
    for at, product, defects, shots in op.get_bind().exec_driver_sql(rejects):
        found = json.loads(defects or "null")
        if found is None:  # Format 1 did not match a unit's defects from shot to shot.
            found = max((shot["defects"] for shot in json.loads(shots)), key=len, default=[])
        rows += [
            {"inspected_at": at, "product": product, "lot": "", "kind": one["kind"]}
            | {"x": one["x"] + one["width"] // 2, "y": one["y"] + one["height"] // 2}
            for one in found
            if not one.get("excused")
        ]
    op.bulk_insert(table, rows)


def _account_for_images() -> None:
    op.create_table(
        "kept_units",
        sa.Column("id", sa.Integer, primary_key=True),  # That of the inspection
        sa.Column("bytes", sa.Integer, nullable=False),
        sa.Column("is_evidence", sa.Boolean, nullable=False),  # Deleted only after all others
    )
    op.create_index("kept_units_by_worth", "kept_units", ["is_evidence", "id"])
    op.create_table("kept_total", sa.Column("bytes", sa.Integer, nullable=False))
    op.execute("INSERT INTO kept_total VALUES (0)")
    for event, change in (("insert", "+ new.bytes"), ("delete", "- old.bytes")):
        step = f"UPDATE kept_total SET bytes = bytes {change};"
        op.execute(f"CREATE TRIGGER kept_{event} AFTER {event} ON kept_units BEGIN {step} END")
