"""The teaching log, and the description of a model version that is derived from it."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from natsort import natsorted
from pydantic import Field

from inspector.domain.errors import InspectorError
from inspector.domain.kinds import Example
from inspector.domain.preset import Preset
from inspector.domain.recipe import Recipe
from inspector.domain.value import Value

_MIN_ORDER_AGREEMENT = 0.9  # Of the complete units


class LogEntry(Value):
    id: int
    product: str
    level: str
    unit: str
    good: bool  # Else a shot of a known-bad unit, which is checked against and never learned
    file: str  # As the user named it
    digest: str
    suffix: str
    bit_depth: int


class Manifest(Value):
    preset: Preset
    weights_sha256: str
    arithmetic: str = ""  # Of the backbone that judged the known-bad units; empty if unknown
    log_ids: tuple[int, ...] = ()
    products: dict[str, Recipe] = Field(default_factory=dict)

    @property
    def next_task_id(self) -> int:
        return 1 + max((t.id for recipe in self.products.values() for t in recipe.tasks), default=0)

    @property
    def kind_examples(self) -> list[Example]:
        return [example for recipe in self.products.values() for example in recipe.kinds.examples]

    def recipe(self, product: str) -> Recipe:
        if product not in self.products:
            raise InspectorError(
                f"The workspace has no product '{product}', only {', '.join(self.products)}."
            )
        return self.products[product]

    def in_use(self, log: Iterable[LogEntry]) -> list[LogEntry]:
        """The entries of the whole log that this version was made from."""
        ids = set(self.log_ids)
        return [entry for entry in log if entry.id in ids]

    def with_recipe(self, recipe: Recipe) -> Manifest:
        return self.changed(products=self.products | {recipe.name: recipe})


def find_file_order(log: Iterable[LogEntry], product: str) -> tuple[str, ...]:
    """Return the levels of a good unit's files in natural name order, or () if units disagree."""
    units: dict[str, list[str]] = defaultdict(list)
    own = (entry for entry in log if entry.good and entry.product == product)
    for entry in natsorted(own, key=lambda entry: entry.file):
        units[entry.unit].append(entry.level)
    all_levels = sorted({level for levels in units.values() for level in levels})
    orders = Counter(tuple(levels) for levels in units.values() if sorted(levels) == all_levels)
    agreed = _MIN_ORDER_AGREEMENT * orders.total()
    return next((order for order, count in orders.items() if count >= agreed), ())
