"""The outbox. Manifests gain the averaged blocks, the sampler and a panel's kept readings."""

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"


def upgrade() -> None:
    _add_outbox()
    _add_defect_names()


def _add_outbox() -> None:
    op.add_column("inspections", sa.Column("token", sa.Text))  # Random, for the plant's id
    op.add_column("inspections", sa.Column("changed_at", sa.Text))
    op.create_table("outbox", sa.Column("id", sa.Integer, primary_key=True))  # The inspection's
    op.execute("INSERT INTO outbox SELECT id FROM inspections WHERE purpose != 'replay'")
    op.create_table(
        "outbox_fault",
        sa.Column("text", sa.Text, primary_key=True),
        sa.Column("since", sa.Text, nullable=False),
    )


def _add_defect_names() -> None:
    """Recipes gain their taught kinds. These are the names given in the review queue."""
    op.create_table(
        "defect_names",
        *(sa.Column(name, sa.Text, primary_key=True) for name in ("product", "digest")),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("record", sa.Integer, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
    )
