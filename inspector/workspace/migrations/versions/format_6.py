"""Normalized serials, the files of hot folders, and what each product's taught frames are like."""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from alembic import op

from inspector.domain.errors import InspectorError
from inspector.domain.manifest import LogEntry, find_file_order
from inspector.domain.names import normalize_name
from inspector.domain.size_range import SizeRange
from inspector.imaging.decoding import read_image
from inspector.imaging.pixels import frame_size, measure_blank_share

revision = "6"
down_revision = "5"

_FRAMES_FOR_BLANK_SHARE = 20

_MeasureFile = Callable[[str], tuple[tuple[int, int], float] | None]


def upgrade() -> None:
    _add_serial_keys()
    _add_hot_files()
    _measure_taught_frames()


def _add_serial_keys() -> None:
    op.add_column("inspections", sa.Column("serial_key", sa.Text))
    op.get_bind().connection.create_function("normalize_name", 1, normalize_name)
    op.execute("UPDATE inspections SET serial_key = normalize_name(serial)")
    op.create_index("inspections_by_serial_key", "inspections", ["serial_key"])


def _add_hot_files() -> None:
    op.create_table(
        "hot_files",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False, index=True),
        sa.Column("stamp", sa.Text, nullable=False),
        sa.Column("serial", sa.Text, nullable=False),
        sa.Column("digest", sa.Text, index=True),
    )


def _measure_taught_frames() -> None:
    """In every version, since any of them can be made active again."""
    connection = op.get_bind()
    images = Path(connection.engine.url.database or "").parent / "teaching-images"

    @cache
    def measure_file(name: str) -> tuple[tuple[int, int], float] | None:
        with suppress(InspectorError):  # A damaged image must not keep the workspace shut.
            pixels, _ = read_image(images / name, name, is_stored=True)
            return frame_size(pixels), measure_blank_share(pixels)
        return None

    columns = "id, product, level, unit, good, file, digest, suffix, bit_depth"
    rows = connection.exec_driver_sql(f"SELECT {columns} FROM teaching_log WHERE good")
    log = {row["id"]: LogEntry(**row) for row in rows.mappings()}
    for number in connection.exec_driver_sql("SELECT number FROM versions").scalars().all():
        query = "SELECT manifest FROM versions WHERE number = ?"
        with suppress(KeyError, ValueError):  # A damaged version is reported when it is used.
            manifest = json.loads(connection.exec_driver_sql(query, (number,)).scalar_one())
            entries = [log[entry_id] for entry_id in manifest["log_ids"] if entry_id in log]
            for product, recipe in manifest["products"].items():
                own = [entry for entry in entries if entry.product == product]
                recipe |= _describe_frames(recipe, own, measure_file)
            update = "UPDATE versions SET manifest = ? WHERE number = ?"
            connection.exec_driver_sql(update, (json.dumps(manifest), number))


def _describe_frames(
    recipe: dict[str, Any], entries: list[LogEntry], measure_file: _MeasureFile
) -> dict[str, Any]:
    sample = entries[:_FRAMES_FOR_BLANK_SHARE] if recipe["frame_size"] else entries
    measured = [*filter(None, (measure_file(entry.digest + entry.suffix) for entry in sample))]
    sizes = [] if recipe["frame_size"] else [size for size, _ in measured]
    return {
        "size_range": SizeRange.from_sizes(sizes).model_dump() if sizes else None,
        "blank_share": max((share for _, share in measured), default=0),
        "file_order": find_file_order(entries, recipe["name"]),
    }
