"""Frames that never arrived, as told by the ids of those that did."""

_LAST_IDS = (2**16 - 1, 2**32 - 1, 2**64 - 1)


def lost_between(earlier: int | None, later: int | None, skips_zero: bool) -> int:
    """A producer without ids gives none, or always the same. GigE Vision's wrap round to 1."""
    if earlier is None or later is None or later == earlier:
        return 0
    if later > earlier:
        return later - earlier - 1
    top = next(top for top in _LAST_IDS if earlier <= top)
    return top - earlier + max(later - skips_zero, 0)
