"""The paper's update read literally: both distance matrices anew for every swap."""

import torch


def equation_7(x, c):
    """Squared: the root changes no comparison, and would merge close values by rounding."""
    return torch.addmm((c * c).sum(1), x, c.T, alpha=-2).add_((x * x).sum(1)[:, None])


def by_differences(x, c):
    """Slow, but gives duplicates exactly 0 off the grid too."""
    return (x[:, None].double() - c[None].double()).square().sum(2)


def literal_swap(bank, batch, distance=equation_7):
    """One round of equations 1 to 6, in place. Returns whether it swapped."""
    d_max, x = distance(batch, bank).amin(1).max(0)
    within = distance(bank, bank).fill_diagonal_(torch.inf)
    c_min, c1 = within.amin(1).min(0)
    if d_max > c_min:
        bank[c1] = batch[x]
    return bool(d_max > c_min)


def literal_update(bank, batch, size, distance=equation_7):
    room = size - len(bank)
    bank, batch = torch.cat([bank, batch[:room]]), batch[room:]
    while len(batch) and literal_swap(bank, batch, distance):
        pass
    return bank
