"""The teaching log, model versions and inspections."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "teaching_log",
        sa.Column("id", sa.Integer, primary_key=True),
        *(
            sa.Column(name, sa.Text, nullable=False)
            for name in ("product", "level", "unit", "file", "digest", "suffix")
        ),
        sa.Column("good", sa.Boolean, nullable=False),
        sa.Column("bit_depth", sa.Integer, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
    )
    op.create_table(
        "versions",
        sa.Column("number", sa.Integer, primary_key=True),
        *(
            sa.Column(name, sa.Text, nullable=False)
            for name in ("released_at", "note", "sha256", "manifest")
        ),
    )
    op.create_table("active", sa.Column("version", sa.Integer, primary_key=True))
    op.create_table(
        "inspections",
        sa.Column("id", sa.Integer, primary_key=True),
        *(
            sa.Column(name, sa.Text, nullable=False)
            for name in ("inspected_at", "serial", "product", "verdict", "reason")
        ),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("shots", sa.JSON, nullable=False),
    )
