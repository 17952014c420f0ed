"""Signatures of long rows, for text search. Rows without one are read, as before."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "signed_rows",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("dataset_id", sa.Integer(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("positions", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["dataset_id"],
            ["dataset.id"],
            name=op.f("fk_signed_rows_dataset_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_signed_rows")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_signed_rows_dataset_id"), "signed_rows", ["dataset_id"])
    op.create_table(
        "signature_band",
        sa.Column("rows_id", sa.Integer(), nullable=False),
        sa.Column("band", sa.Integer(), nullable=False),
        sa.Column("bits", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["rows_id"],
            ["signed_rows.id"],
            name=op.f("fk_signature_band_rows_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("rows_id", "band", name=op.f("pk_signature_band")),
    )
