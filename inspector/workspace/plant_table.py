"""The table in the plant's database that every station writes to."""

import math
import re
from collections.abc import Mapping
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import JSONB, insert
from sqlalchemy.schema import CreateIndex, CreateTable

from inspector.domain.errors import InspectorError
from inspector.workspace.plant_link import cause_of

_TIME = sa.DateTime(timezone=True)
_TEXTS = ("station", "serial", "product", "lot", "operator", "purpose", "verdict", "reason")
_UNITS = sa.Table(
    "inspector_units",
    sa.MetaData(),
    sa.Column("id", sa.Uuid, primary_key=True),
    *(sa.Column(name, _TIME, nullable=False) for name in ("inspected_at", "changed_at")),
    *(sa.Column(name, sa.Text, nullable=False) for name in _TEXTS),
    sa.Column("review", sa.Text),
    *(sa.Column(name, sa.BigInteger, nullable=False) for name in ("version", "record")),
    sa.Column("retest_of", sa.BigInteger),
    *(sa.Column(name, sa.Double) for name in ("score", "seconds")),
    *(sa.Column(name, JSONB(none_as_null=True)) for name in ("defects", "shots")),
    sa.Index("inspector_units_by_time", "inspected_at"),
    sa.Index("inspector_units_by_serial", "serial", postgresql_using="hash"),  # Of any length
)
_CHANGING = ("changed_at", "verdict", "reason", "review", "defects", "shots")
_INSERT = insert(_UNITS)
_UPSERT = _INSERT.on_conflict_do_update(
    index_elements=["id"],
    set_={name: _INSERT.excluded[name] for name in _CHANGING},
    # A restored backup, or an attempt that arrives late, must not undo a later ruling.
    where=_INSERT.excluded.changed_at > _UNITS.c.changed_at,
)
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


def has_table(plant: sa.Connection) -> bool:
    return sa.inspect(plant).has_table(_UNITS.name)


def make_table(plant: sa.Connection) -> None:
    """As one statement, under a lock, since two stations may start together."""
    steps: list[sa.ClauseElement] = [
        sa.text(f"SELECT pg_advisory_xact_lock(hashtext('{_UNITS.name}'))"),
        CreateTable(_UNITS, if_not_exists=True),
        *(CreateIndex(index, if_not_exists=True) for index in _UNITS.indexes),
    ]
    plant.exec_driver_sql(";".join(str(step.compile(plant)) for step in steps))


def check_rights(plant: sa.Connection) -> None:
    """Changes nothing."""
    if has_table(plant):
        rights = ("SELECT", "INSERT", "UPDATE")
        needed = [sa.func.has_table_privilege(_UNITS.name, right) for right in rights]
    else:
        needed = [sa.func.has_schema_privilege(sa.func.current_schema(), "CREATE")]
    if not all(plant.execute(sa.select(*needed)).one()):
        raise InspectorError(f"This user may not write the plant's table {_UNITS.name}.")


def store_unit(plant: sa.Connection, unit: Mapping[str, Any]) -> str:
    """Storing it again changes nothing. Returns why the server refuses this one unit, if so."""
    try:
        plant.execute(_UPSERT, {name: _storable(unit[name]) for name in _UNITS.c.keys()})  # noqa: SIM118
    except (sa.exc.DataError, sa.exc.IntegrityError, sa.exc.NotSupportedError) as error:
        return f"The plant's database refuses record {unit['record']}: {cause_of(error)}."
    return ""


def _storable(value: Any) -> Any:
    """PostgreSQL takes no NUL or half of a surrogate pair in a text, and no NaN in JSON."""
    match value:
        case str():
            return _NOT_TEXT.sub("\N{REPLACEMENT CHARACTER}", value)
        case float():
            return value if math.isfinite(value) else None
        case list():
            return [*map(_storable, value)]
        case dict():
            return {_storable(key): _storable(item) for key, item in value.items()}
    return value
