"""The names that an engineer gave to defects in the review queue. They stay once taught."""

from collections.abc import Collection

import sqlalchemy as sa

from inspector.domain.kinds import Example
from inspector.domain.value import Value
from inspector.workspace.connection import Connection


class GivenName(Value):
    record: int
    shot: int  # Its place in the unit
    example: Example


class DefectNames:
    def __init__(self, connection: Connection) -> None:
        self._transaction = connection.transaction
        self._table, self._kept = connection.table("defect_names"), connection.table("kept_units")

    def give(self, product: str, name: GivenName) -> None:
        digest, number = name.example.key
        row = {"product": product, "digest": digest, "number": number, "record": name.record}
        replacing = self._table.insert().prefix_with("OR REPLACE")
        with self._transaction(writing=True) as transaction:
            transaction.execute(replacing.values(row | {"name": name.model_dump_json()}))

    def withdraw(self, product: str, examples: Collection[Example]) -> None:
        with self._transaction(writing=True) as transaction:
            for digest, number in (example.key for example in examples):
                one = self._table.delete().filter_by(product=product, digest=digest, number=number)
                transaction.execute(one)

    def of(self, product: str) -> list[GivenName]:
        """Oldest first, of the units whose images are still kept."""
        names = self._table.c
        query = sa.select(names.name).where(
            names.product == product, names.record == self._kept.c.id
        )
        with self._transaction() as transaction:
            texts = transaction.scalars(query.order_by(names.record, names.number)).all()
        return [*map(GivenName.model_validate_json, texts)]
