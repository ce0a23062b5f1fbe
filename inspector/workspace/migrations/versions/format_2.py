"""A unit's defects, counted once. Manifests gain a panel's geometry, layout and surfaces."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.add_column("inspections", sa.Column("defects", sa.JSON))
