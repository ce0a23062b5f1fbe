"""A datasheet's acceptance table. Sizes are in millimetres."""

from typing import Literal

from pydantic import Field, PositiveFloat

from inspector.domain.value import Value

Shape = Literal["spot", "line", "bubble"]
DARKEST, LIGHTEST = "darkest", "lightest"


class SizeClass(Value):
    """Up to `count` defects of at most this size. What is left out has no limit."""

    shape: Shape
    zone: str = "A"
    size: PositiveFloat | None = None  # A spot's diameter, a line's length
    width: PositiveFloat | None = None
    count: int | None = Field(default=None, ge=0)


class Table(Value):
    classes: tuple[SizeClass, ...] = Field(min_length=1)
    diameter: Literal["major_axis", "mean_of_axes"] = "major_axis"
    least_spacing: float = Field(default=0, ge=0)  # Between counted defects
    levels: tuple[str, ...] | None = Field(default=None, min_length=1)  # Those that count
