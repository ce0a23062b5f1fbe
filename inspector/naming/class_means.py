"""Running statistics of each kind's features. They are all that is kept of the taught crops."""

from dataclasses import dataclass
from functools import cached_property

import torch
from torch import Tensor
from torch.nn import functional

_RIDGE = 0.01  # Of the whole variance, added in every direction
_LEAST_VARIANCE = 1e-3
# These make the odds about as often right as they say.
_PLAIN_SHARPNESS, _WHITENED_SHARPNESS = 10, 48
_LIMIT_DEVIATIONS = 1.65  # Beyond it lies one in twenty of a kind's own defects.
# A kind with few crops borrows the other kinds' spread, and all of them a usual one.
_BORROWED_CROPS, _USUAL_DEVIATION = 5, 0.4


@dataclass(frozen=True, eq=False)
class ClassMeans:
    """A kind's mean and the shared scatter come out the same however the crops are batched."""

    counts: Tensor  # (kind)
    means: Tensor  # (kind, feature)
    scatter: Tensor  # (feature, feature), about each crop's own kind's mean
    strays: Tensor  # (kind, 2): the sum of its held-out crops' strays, and of their squares

    @classmethod
    def empty(cls, length: int) -> ClassMeans:
        return cls(*(torch.zeros(shape) for shape in (0, (0, length), (length, length), (0, 2))))

    def learned(self, rows: Tensor, labels: Tensor, units: Tensor) -> ClassMeans:
        """A new kind takes the next label, and must come from two units or more."""
        more = max(int(labels.max()) + 1 - len(self.counts), 0)
        counts = functional.pad(self.counts, (0, more))
        means, strays = (functional.pad(old, (0, 0, 0, more)) for old in (self.means, self.strays))
        scatter = self.scatter.clone()
        for kind in labels.unique().tolist():
            own, before = rows[labels == kind], float(counts[kind])
            held_out = _held_out_strays(own, units[labels == kind], before, means[kind])
            strays[kind] += torch.stack([held_out.sum(), held_out.square().sum()])
            counts[kind] += len(own)
            centred, shift = own - own.mean(0), own.mean(0) - means[kind]
            share = len(own) / counts[kind]
            scatter += centred.T @ centred + before * share * torch.outer(shift, shift)
            means[kind] += share * shift
        return ClassMeans(counts, means, scatter, strays)

    def odds(self, rows: Tensor, *, whitened: bool) -> Tensor:
        """(row, kind). Whitened, a direction counts less the more that it varies within kinds."""
        centre = self.means.mean(0)
        means = self.means - centre
        directions = self._whitened_means if whitened else means
        nearness = (rows - centre) @ directions.T - (means * directions).sum(1) / 2
        sharpness = _WHITENED_SHARPNESS if whitened else _PLAIN_SHARPNESS
        return (sharpness * nearness / self._variance).softmax(1)

    def headroom(self, rows: Tensor, labels: Tensor) -> Tensor:
        """Deviations by which each row is within its kind's limit. Below 0 it is a stranger.

        Distances are plain ones, which later batches do not change as they do whitened ones.
        """
        sums, squares = self.strays.T
        overall = sums.sum() / self.counts.sum()
        centres = (sums + _BORROWED_CROPS * overall) / (self.counts + _BORROWED_CROPS)
        # Two crops are equally far from each other, so they say nothing about the deviation.
        freedom = (self.counts - 2).sum() + _BORROWED_CROPS
        spread = (squares - sums.square() / self.counts).sum()
        deviation = ((spread + _BORROWED_CROPS * _USUAL_DEVIATION**2) / freedom).sqrt()
        strays = _stray(rows, self.means[labels], self.counts[labels])
        headroom: Tensor = _LIMIT_DEVIATIONS - (strays - centres[labels]) / deviation
        return headroom

    @cached_property
    def _variance(self) -> Tensor:
        return self.scatter.trace() / (self.counts - 1).sum() + _LEAST_VARIANCE

    @cached_property
    def _whitened_means(self) -> Tensor:
        covariance = self.scatter / (self.counts - 1).sum() / self._variance
        metric = covariance / _RIDGE + torch.eye(len(covariance))
        solved: Tensor = torch.linalg.solve(metric, (self.means - self.means.mean(0)).T)
        return solved.T


def _stray(rows: Tensor, means: Tensor, counts: Tensor) -> Tensor:
    """The log of a squared distance, less what is owed to a mean of few crops."""
    return ((rows - means).square().sum(1) / (1 + 1 / counts) + _LEAST_VARIANCE).log()


def _held_out_strays(rows: Tensor, units: Tensor, count: float, mean: Tensor) -> Tensor:
    """From the kind's mean without the crop's own unit, whose other shots would flatter it."""
    others = (units[:, None] != units).float()
    counts = count + others.sum(1)
    return _stray(rows, (count * mean + others @ rows) / counts[:, None], counts)
