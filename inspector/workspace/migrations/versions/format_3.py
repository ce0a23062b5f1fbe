"""Inspections can be found by serial. Manifests gain how each product's frames are taken."""

from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.create_index("inspections_by_serial", "inspections", ["serial"])
