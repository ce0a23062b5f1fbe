"""The frame sizes of a product whose images vary in size."""

from collections.abc import Iterable

from inspector.domain.value import Value

_MARGIN = 1.15  # A factor beyond the taught extremes, since unseen good crops exceed them

Bounds = tuple[float, float]


class SizeRange(Value):
    """The least and greatest taught values. Lengths are in pixels."""

    width: Bounds
    height: Bounds
    aspect_ratio: Bounds

    @classmethod
    def from_sizes(
        cls, sizes: Iterable[tuple[int, int]], earlier: SizeRange | None = None
    ) -> SizeRange:
        """Return the smallest range that holds `sizes`, as (width, height), and `earlier`."""
        rows = [_measure_size(size) for size in sizes]
        if earlier:
            rows += zip(earlier.width, earlier.height, earlier.aspect_ratio, strict=True)
        width, height, aspect_ratio = ((min(own), max(own)) for own in zip(*rows, strict=True))
        return cls(width=width, height=height, aspect_ratio=aspect_ratio)

    @property
    def limits(self) -> dict[str, Bounds]:
        """The accepted bounds, by field name."""
        return {name: (low / _MARGIN, high * _MARGIN) for name, (low, high) in self}

    def accepts(self, size: tuple[int, int]) -> bool:
        bounded = zip(_measure_size(size), self.limits.values(), strict=True)
        return all(low <= value <= high for value, (low, high) in bounded)

    def describe(self) -> str:
        width, height, ratio = self.width, self.height, self.aspect_ratio
        return (
            f"width {width[0]:.0f} to {width[1]:.0f} px, "
            f"height {height[0]:.0f} to {height[1]:.0f} px, "
            f"aspect ratio {ratio[0]:.2f} to {ratio[1]:.2f}"
        )


def _measure_size(size: tuple[int, int]) -> tuple[float, float, float]:
    return size[0], size[1], size[0] / size[1]
