"""The pixel grid and moiré: plane waves, whose phase and period differ on each shot."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy import fft

from inspector.imaging.crew import crew_size, in_bands
from inspector.imaging.pixels import Plane

OCTAVES = 16
_LEAST_AMPLITUDE = 0.001
_LEAST_CYCLES, _MURA_CYCLES = 2.5, 6
_MOST_TONES, _MOST_CANDIDATES = 24, 300
_ISOLATION = 4.0
_FIRST_COARSE_OCTAVE, _LEAST_COUNTED = 3, 0.002
_MARGIN = 1.5
_FEW_TONES = 8  # With more, they stand in for each other's envelopes.
_RIDGE = 0.003
_NEIGHBOURS = np.array([-5, -4, -3, 3, 4, 5])


@dataclass(frozen=True)
class Tone:
    frequency: tuple[float, float]  # Cycles a pixel, down and across
    amplitude: float

    @property
    def octave(self) -> int:
        return min(int(-math.log2(math.hypot(*self.frequency))), OCTAVES - 1)

    @property
    def is_counted(self) -> bool:
        """Coarse and plain enough to be part of a ghost."""
        return self.octave >= _FIRST_COARSE_OCTAVE and self.amplitude > _LEAST_COUNTED


@dataclass(frozen=True)
class Allowance:
    """What is normal. A ghost of bars is tones as well, but stronger or more of them."""

    amplitudes: Plane  # For each octave
    count: int

    @classmethod
    def unlimited(cls) -> Allowance:
        return cls(np.full(OCTAVES, np.inf), _MOST_TONES)

    @classmethod
    def learn(cls, shots: Sequence[Sequence[Tone]]) -> Allowance:
        """From the second highest shot, since one may have a ghost."""
        amplitudes = np.zeros((len(shots), OCTAVES + 2))
        for own, tones in zip(amplitudes, shots, strict=True):
            for tone in tones:  # A slight turn moves moiré by an octave.
                near = own[tone.octave : tone.octave + 3]
                np.maximum(near, tone.amplitude, out=near)
        counts = sorted(sum(tone.is_counted for tone in tones) for tones in shots)
        return cls(_MARGIN * np.sort(amplitudes[:, 1:-1], axis=0)[-2], counts[-2])


def find_tones(plane: Plane) -> list[Tone]:
    """Peaks of the spectrum, in which a line is a low ridge and a blob a broad hill."""
    height, width = (fft.next_fast_len(side, real=True) for side in plane.shape)
    spectrum = _spectrum(plane, height, width)

    def at(rows: Plane, columns: Plane) -> Plane:
        columns = columns % width
        mirrored = columns > width // 2
        rows = np.where(mirrored, -rows, rows) % height
        return np.asarray(spectrum[rows, np.where(mirrored, width - columns, columns)] + 1e-12)

    strong = np.flatnonzero(spectrum > _LEAST_AMPLITUDE)
    strong = strong[spectrum.flat[strong].argsort()[::-1][:_MOST_CANDIDATES]]
    rows, columns = np.unravel_index(strong[:, None], spectrum.shape)
    rows, beside = (rows + height // 2) % height - height // 2, np.array([-1, 0, 1])
    arounds = at((rows + beside)[:, :, None], (columns + beside)[:, None])
    floors = np.median([at(rows + _NEIGHBOURS, columns), at(rows, columns + _NEIGHBOURS)], 2).max(0)
    twins = (rows < 0) & (2 * columns % width == 0)
    tones = []
    for place in np.flatnonzero((arounds[:, 1, 1] >= arounds.max(axis=(1, 2))) & ~twins[:, 0]):
        row, column, around = rows[place, 0], columns[place, 0], arounds[place]
        peak, floor = around[1, 1], floors[place]
        dy, dx = _vertex(np.log(around[:, 1])), _vertex(np.log(around[1]))
        cycles = math.hypot(row + dy, column + dx)
        if cycles < _LEAST_CYCLES:
            continue
        down_by, across_by = (row + dy) / height, (column + dx) / width
        # A wave and its opposite are one. Neighbours must be named alike to be fitted together.
        way = math.copysign(1, max(down_by, across_by, key=abs))
        tone = Tone((way * down_by, way * across_by), float(peak))
        # Curved waves spread their peak. Only among the slowest could that be mura.
        isolation = _ISOLATION if cycles < _MURA_CYCLES else _ISOLATION / 2
        if tone.octave < _FIRST_COARSE_OCTAVE or peak > isolation * floor:
            tones.append(tone)
    return tones[:_MOST_TONES]


def _spectrum(plane: Plane, height: int, width: int) -> Plane:
    """The amplitudes under a Hann window, of the plane padded to that size."""
    down, across = (np.hanning(side + 2)[1:-1].astype(np.float32) for side in plane.shape)
    down, across = 2 * down / down.sum(), across / across.sum()
    waves = np.empty((height, width // 2 + 1), np.complex64)
    waves[len(plane) :] = 0

    def along(rows: slice) -> None:
        windowed = plane[rows] * down[rows, None]
        windowed *= across
        waves[rows] = fft.rfft(windowed, width)

    in_bands(along, plane.shape)
    return np.asarray(abs(fft.fft(waves, axis=0, overwrite_x=True, workers=crew_size())))


def _vertex(values: Plane) -> float:
    """Of the parabola through three values, from the middle one."""
    left, middle, right = values
    return float((left - right) / min(2 * (left - 2 * middle + right), -1e-9))


def fit_tones(plane: Plane, tones: list[Tone], allowed: Allowance) -> tuple[Plane, Plane]:
    """Two matrices, whose product is the sum of the tones as far as they are allowed."""
    tones = [tone for tone in tones if allowed.amplitudes[tone.octave]]
    coarse = [tone for tone in tones if tone.octave >= _FIRST_COARSE_OCTAVE]
    tones = [tone for tone in tones if tone not in coarse[allowed.count :]]
    if not tones:
        return np.zeros((len(plane), 1), np.float32), np.zeros((1, plane.shape[1]), np.float32)
    degree = 5 if len(tones) <= _FEW_TONES else 2
    downs, acrosses = ([_waves(t, plane.shape, axis, degree) for t in tones] for axis in (0, 1))
    owners = [np.repeat(range(len(tones)), [w.shape[1] for w in way]) for way in (downs, acrosses)]
    shares = [min(1.0, float(allowed.amplitudes[tone.octave]) / tone.amplitude) for tone in tones]
    down, across = np.hstack(downs), np.hstack(acrosses)
    # A term is one of a tone's waves down times one across. Close tones overlap, so all are
    # fitted at once.
    rows, columns = np.nonzero(owners[0][:, None] == owners[1])
    against_down, against_across = down.conj().T, across.conj()
    overlap = (against_down @ down)[np.ix_(rows, rows)]
    overlap *= (against_across.T @ across)[np.ix_(columns, columns)]
    mirrored = against_across.view(np.float32)
    bands = in_bands(lambda band: plane[band] @ mirrored, plane.shape)
    projected = against_down @ np.vstack(bands).view(np.complex64)
    terms = np.linalg.solve(overlap + _RIDGE * np.eye(len(rows)), projected[rows, columns])
    weights = np.zeros_like(projected)
    weights[rows, columns] = 2 * terms * np.array(shares)[owners[0]][rows]
    return (down @ weights).view(np.float32), mirrored.T


def _waves(tone: Tone, shape: tuple[int, ...], axis: int, most_degree: int) -> Plane:
    """The tone under slow envelopes, as columns of unit length. Few, or mura would go too."""
    cycles = math.hypot(*np.multiply(tone.frequency, shape))
    degree = min(int(cycles / 4), most_degree)
    wave = np.exp(2j * np.pi * tone.frequency[axis] * np.arange(shape[axis]))
    return np.ascontiguousarray(_envelopes(shape[axis], degree) * wave[:, None], np.complex64)


@lru_cache(maxsize=64)
def _envelopes(length: int, degree: int) -> Plane:
    envelopes = np.polynomial.legendre.legvander(np.linspace(-1, 1, length), degree)
    return np.asarray(envelopes / np.linalg.norm(envelopes, axis=0))
