import numpy as np
import pytest
import torch

from inspector import Station, Verdict
from inspector.detection.lookalikes import lookalikes
from inspector.imaging.decoding import write_image
from tests.pictures import QUICK, part


def shots(counts):
    seeded = torch.Generator().manual_seed(0)
    parts = torch.randn(len(counts), 500, generator=seeded).repeat_interleave(
        torch.tensor(counts), 0
    )
    return parts + 0.5 * torch.randn(parts.shape, generator=seeded)


def test_shots_of_one_part_are_found_together():
    found = lookalikes(shots([3] * 8 + [1]))
    assert [sorted(one) for one in found[:6]] == [[0, 1, 2]] * 3 + [[3, 4, 5]] * 3
    assert found[-1] == []


@pytest.mark.parametrize("counts", [[1] * 30, [4] + [1] * 26, [1], [2]])
def test_a_rare_look_among_different_parts_is_left_alone(counts):
    assert lookalikes(shots(counts)) == [[]] * sum(counts)


def test_good_parts_still_pass_when_each_taught_one_was_shot_three_times(tmp_path, monkeypatch):
    random = np.random.default_rng(0)
    for seed, shot in np.ndindex(12, 3):
        noisy = part("washer", seed) + random.normal(0, 0.2, part("washer", seed).shape)
        write_image(tmp_path / "good" / f"{seed}-{shot}.png", noisy.round().astype(np.uint8))

    def verdicts(workspace):
        station = Station(tmp_path / workspace, QUICK.changed(coreset_size=4000))
        station.teach("washer", tmp_path / "good", kind="part")
        return {station.inspect("washer", part("washer", n)).verdict for n in range(100, 104)}

    assert verdicts("masked") == {Verdict.PASS}
    monkeypatch.setattr("inspector.station.masking.lookalikes", lambda rows: [[]] * len(rows))
    assert Verdict.FAIL in verdicts("unmasked")
