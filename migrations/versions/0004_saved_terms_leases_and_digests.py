"""An obstacle's saved terms, a climb's lease, a fast-forward's digest, and the mark of an unused import"""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0004"
down_revision = "0003"

Json = sa.JSON(none_as_null=True).with_variant(postgresql.JSONB(none_as_null=True), "postgresql")


def upgrade() -> None:
    op.add_column("campaigns", sa.Column("unused_import", sa.String(64), nullable=True))
    op.add_column("obstacles", sa.Column("terms", Json, nullable=True))
    op.add_column("climbs", sa.Column("leased_until", sa.DateTime(), nullable=True))
    op.add_column("events", sa.Column("back_to", sa.Integer(), nullable=True))
    op.add_column("events", sa.Column("digest", Json, nullable=True))
