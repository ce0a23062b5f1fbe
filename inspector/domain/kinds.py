"""The kinds of defect that a product was taught, and the examples that they were learned from."""

from collections import Counter
from enum import StrEnum

from inspector.domain.defects import Defect
from inspector.domain.value import Value

NETWORK_KINDS, NETWORK_BATCHES = 32, 8  # What SurpriseNet has room for


class Method(StrEnum):
    SHARED_COVARIANCE = "shared_covariance"
    NEAREST_MEAN = "nearest_mean"
    SURPRISENET = "surprisenet"


class Example(Value):
    """A named defect, in an image that the workspace keeps among its teaching images."""

    kind: str
    unit: str
    file: str  # As the user named it
    digest: str
    suffix: str
    bit_depth: int
    defect: Defect

    @property
    def key(self) -> tuple[str, int]:
        """The same for one defect, though a later version may draw another box around it."""
        return self.digest, self.defect.number


class TaughtKinds(Value):
    """The batches are the truth, and the namer is derived from them."""

    method: Method = Method.SHARED_COVARIANCE
    batches: tuple[tuple[Example, ...], ...] = ()
    sha256: str | None = None  # Of the namer's file

    @property
    def examples(self) -> list[Example]:
        return [example for batch in self.batches for example in batch]

    @property
    def counts(self) -> Counter[str]:
        return Counter(example.kind for example in self.examples)

    @property
    def room(self) -> str:
        """A sentence, if the method's room is limited."""
        if self.method is not Method.SURPRISENET:
            return ""
        if len(self.batches) >= NETWORK_BATCHES:
            return "SurpriseNet is full. It keeps its kinds, and another method can learn more."
        return (
            f"SurpriseNet has used {len(self.batches)} of {NETWORK_BATCHES} batches "
            f"and {len(self.counts)} of {NETWORK_KINDS} kinds."
        )

    def describe(self) -> list[str]:
        listed = ", ".join(f"{kind} ({count})" for kind, count in self.counts.items())
        notes = [f"Kinds of defect, with their examples: {listed}.", self.room]
        return [*filter(None, notes)] if listed else []
