from dataclasses import replace

import numpy as np
import pytest
import torch
from safetensors.torch import load, save

from inspector.detection.backbone import Backbone
from inspector.domain.defects import UNKNOWN, Defect, Measurement
from inspector.domain.errors import InspectorError
from inspector.domain.kinds import Method
from inspector.naming.features import describe
from inspector.naming.namer import Crop, Curriculum, Namer
from tests.pictures import QUICK

LENGTH = 24
CENTRES = dict(zip(("dent", "划痕", "stain", "burr"), torch.eye(LENGTH), strict=False))


def crops(kinds, each=12, seed=0):
    random = torch.Generator().manual_seed(seed)
    return [
        Crop(kind, CENTRES[kind] + 0.05 * torch.randn(LENGTH, generator=random), (seed, kind, n))
        for kind in kinds
        for n in range(each)
    ]


def taught(*batches, method=Method.SHARED_COVARIANCE):
    namer = Namer(Curriculum(method=method))
    for batch in batches:
        namer = namer.taught(batch)
    return namer


def named(namer, some):
    return [namer.name(crop.features) for crop in some]


@pytest.mark.parametrize("method", Method)
def test_kinds_are_learned_in_batches_and_survive_saving(method):
    later = [*crops(["stain"], 6), *crops(["dent"], 2, seed=1)]
    namer = taught(crops(["dent", "划痕"], 6), later, method=method)
    assert namer.crops_taught == {"dent": 8, "划痕": 6, "stain": 6}
    unseen = crops(["dent", "划痕", "stain"], seed=2)
    namings = named(namer, unseen)
    assert [naming.nearest for naming in namings] == [crop.kind for crop in unseen]
    assert np.mean([naming.confidence for naming in namings]) > 0.7
    for stranger in named(namer, crops(["burr"])):
        assert stranger.kind == UNKNOWN
        assert stranger.confidence < 0.5
    curriculum = Curriculum.model_validate_json(namer.curriculum.model_dump_json())
    assert named(Namer.restored(curriculum, load(save(namer.tensors()))), unseen) == namings


def test_batches_give_the_statistics_of_all_crops_at_once():
    some = crops(["dent", "stain"])
    whole, streamed = taught(some).means, taught(some[:3], some[3:20], some[20:]).means
    torch.testing.assert_close(streamed.means, whole.means)
    torch.testing.assert_close(streamed.scatter, whole.scatter)


def test_the_shared_covariance_discounts_what_varies_within_kinds():
    def lit(some, low, high):
        lights = np.linspace(low, high, len(some)).tolist()
        shift = CENTRES["burr"]
        return [
            replace(c, features=c.features + a * shift) for c, a in zip(some, lights, strict=True)
        ]

    lesson = [*lit(crops(["dent"]), -2, 0), *lit(crops(["stain"]), 0, 2)]
    bright_dent = CENTRES["dent"] + CENTRES["burr"]
    assert taught(lesson).name(bright_dent).nearest == "dent"
    assert taught(lesson, method=Method.NEAREST_MEAN).name(bright_dent).nearest == "stain"


@pytest.mark.parametrize("each", [2, 3, 40])
def test_a_lone_kind_knows_most_of_its_own_and_no_stranger(each):
    namer = taught(crops(["dent"], each))
    assert np.mean([n.kind == "dent" for n in named(namer, crops(["dent"], 100, seed=1))]) > 0.85
    assert {naming.kind for naming in named(namer, crops(["burr"]))} == {UNKNOWN}


def test_repeated_shots_of_a_unit_do_not_tighten_the_limit():
    namer = taught(crops(["dent"], 2) * 10)
    assert np.mean([n.kind == "dent" for n in named(namer, crops(["dent"], 100, seed=1))]) > 0.85


def test_identical_crops_can_be_taught():
    namer = taught([Crop("dent", CENTRES["dent"], unit) for unit in "ab"])
    assert [namer.name(CENTRES[kind]).kind for kind in ("dent", "burr")] == ["dent", UNKNOWN]


def test_an_untaught_namer_knows_nothing():
    namer = Namer.restored(Curriculum(), taught().tensors())
    assert (namer.name(CENTRES["dent"]).kind, namer.crops_taught) == (UNKNOWN, {})


@pytest.mark.parametrize(
    ("batch", "cause"),
    [
        ([], "no named defects"),
        (crops(["burr"], 1) * 3, "'burr' needs defects from at least 2 units"),
        ([replace(crop, kind=" ") for crop in crops(["burr"])], "cannot be called"),
        ([replace(crop, kind="Unknown") for crop in crops(["burr"])], "cannot be called"),
        ([Crop("dent", torch.ones(LENGTH + 1), 0)], "another backbone"),
        ([Crop("dent", torch.full((LENGTH,), torch.nan), 0)], "NaN"),
    ],
)
def test_a_bad_batch_is_refused_with_its_cause(batch, cause):
    with pytest.raises(InspectorError, match=cause):
        taught(crops(["dent"]), batch)


@pytest.fixture(scope="module")
def backbone():
    return Backbone(QUICK)


def marked(kind, seed):
    """A frame, and a box as loose as a detector's."""
    random = np.random.default_rng(seed)
    frame = random.normal(random.uniform(100, 180), 3, (160, 200))
    rows, columns = np.mgrid[:160, :200]
    x, y = random.integers(30, 130, 2).tolist()
    across, down, size = columns - x, rows - y, random.uniform(7, 10)
    shapes = {
        "pit": np.hypot(across, down) < size,
        "crack": (abs(across) < 1) & (abs(down) < 1.5 * size),
        "ring": abs(np.hypot(across, down) - size) < 1.5,
    }
    frame[shapes[kind]] *= 0.5
    left, top = random.integers(16, 24, 2).tolist()
    return frame.astype(np.uint8), Defect(x - left, y - top, 40, 40, 2.0)


def test_marks_in_loose_boxes_are_told_apart(backbone):
    def some(kinds, seeds):
        frames = [(kind, seed, *marked(kind, seed)) for kind in kinds for seed in seeds]
        return [Crop(kind, describe(backbone, f, 8, box), seed) for kind, seed, f, box in frames]

    namer = taught(some(["pit", "crack"], range(4)), some(["ring"], range(4)))
    unseen = some(["pit", "crack", "ring"], range(4, 7))
    assert [naming.nearest for naming in named(namer, unseen)] == [crop.kind for crop in unseen]


def test_features_are_the_same_in_any_pixel_format(backbone):
    gray, defect = marked("pit", 0)
    expected = describe(backbone, gray, 8, defect)
    for pixels, depth in ((np.dstack([gray] * 3), 8), (gray.astype(np.uint16) * 16, 12)):
        assert (describe(backbone, pixels, depth, defect) - expected).norm() < 0.05


class Patches:
    """An odd grid, whose rows are the patches' own pixels."""

    input_size = 35

    def embed(self, thumbnail):
        rows = torch.tensor(thumbnail).view(5, 7, 5, 7, 3).transpose(1, 2).reshape(25, -1)
        return torch.nn.functional.normalize(rows)


@pytest.mark.parametrize("box", [(0, 0, 1, 1), (0, 0, 200, 160), (190, -5, 40, 9), (0, 80, 200, 1)])
@pytest.mark.parametrize("frame", [marked("pit", 0)[0], np.zeros((160, 200), np.uint8)])
def test_any_box_in_any_frame_has_features(frame, box):
    features = describe(Patches(), frame, 8, Defect(*box, 2.0))
    assert features.isfinite().all()
    assert float(features[: 7 * 7 * 3].norm()) == pytest.approx(1)


def test_a_measurement_sets_apart_what_looks_the_same():
    frame, defect = marked("pit", 0)
    faint = Measurement((0, 0), (0, 0), 9, 8, 60, -0.05, ("A",), True, None, ())
    features = [
        describe(Patches(), frame, 8, replace(defect, measurement=measurement))
        for measurement in (faint, replace(faint, contrast=-0.8))
    ]
    assert (features[0] != features[1]).sum() == 1


def test_a_box_outside_the_frame_is_refused():
    with pytest.raises(InspectorError, match="outside its frame"):
        describe(Patches(), marked("pit", 0)[0], 8, Defect(200, 0, 5, 5, 2.0))
