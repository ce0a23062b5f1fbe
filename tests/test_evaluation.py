import cv2
import numpy as np
import pytest
from sklearn.metrics import average_precision_score

from inspector import evaluate
from inspector.imaging.decoding import write_image
from inspector.station.datasets import find_datasets
from inspector.station.metrics import count_pixels, forgetting, pixel_ap
from tests.pictures import HEIGHT, QUICK, WIDTH, write_parts


def write_set(folder, shape, *, masks):
    write_parts(folder / "train" / "good", shape, range(8))
    write_parts(folder / "test" / "good", shape, range(100, 103))
    write_parts(folder / "test" / "stain", shape, range(200, 203), (60, 96))
    for seed in range(200, 203) if masks else ():
        mask = cv2.circle(np.zeros((HEIGHT, WIDTH), np.uint8), (60, 96), 13, 255, -1)
        write_image(folder / "ground_truth" / "stain" / f"{seed}_mask.png", mask)


def test_a_folder_of_sets_is_learned_in_alphabetical_order(tmp_path):
    write_set(tmp_path / "washer", "washer", masks=True)
    write_set(tmp_path / "plate", "plate", masks=False)
    (tmp_path / "notes").mkdir()
    (tmp_path / "plate" / "test" / "good" / "cut.png").touch()
    summary = evaluate([tmp_path], QUICK).summary()
    assert [list(stage) for stage in summary["stages"]] == [["plate"], ["plate", "washer"]]
    assert summary["tasks"]["plate"]["pixel_ap"] is None
    assert summary["mean"] == {"image_auroc": 1, "pixel_ap": summary["tasks"]["washer"]["pixel_ap"]}
    assert summary["mean"]["pixel_ap"] > 0.5
    assert summary["forgetting"] == {"image_auroc": 0, "pixel_ap": None}
    assert "cut.png" in summary["errors"][0]


def test_visas_split_file_is_read(tmp_path):
    (tmp_path / "split_csv").mkdir()
    (tmp_path / "pcb1").mkdir()
    (tmp_path / "split_csv" / "1cls.csv").write_text(
        "object,split,label,image,mask\r\n"
        "pcb1,train,normal,pcb1/0.JPG,\r\n"
        "pcb1,test,normal,pcb1/1.JPG,\r\n"
        "pcb1,test,anomaly,pcb1/2.JPG,pcb1/2.png\r\n"
        "candle,train,normal,candle/0.JPG,\r\n",
        encoding="utf-8-sig",
    )
    candle, pcb = find_datasets([tmp_path])
    assert (candle.name, pcb.train) == ("candle", [tmp_path / "pcb1/0.JPG"])
    assert [(t.bad, t.mask) for t in pcb.test] == [(False, None), (True, tmp_path / "pcb1/2.png")]
    assert find_datasets([tmp_path / "pcb1"]) == [pcb]


def test_binned_pixel_precision_matches_the_exact_one():
    random = np.random.default_rng(0)
    masks = random.random((4, 60, 80)) < 0.05
    masks[0] = False
    maps = (random.random(masks.shape) + 0.4 * masks).astype(np.float32)
    binned = [
        count_pixels(scores, (80, 60), mask if mask.any() else None)
        for scores, mask in zip(maps, masks, strict=True)
    ]
    exact = average_precision_score(masks.ravel(), maps.ravel())
    assert pixel_ap(binned) == pytest.approx(exact, abs=1e-3)


def test_forgetting_is_the_mean_fall_from_each_earlier_tasks_best():
    assert forgetting([[0.8, 0.9, 0.7], [0.6, 0.7], [0.99]]) == pytest.approx((0.2 - 0.1) / 2)
