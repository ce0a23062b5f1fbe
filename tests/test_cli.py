import json
import os
import shutil
import signal
import subprocess
import sys
import time

from inspector import Station
from tests.test_evaluation import write_set

SMALL = ("--input-size", 140, "--coreset-size", 600)


def test_teach_replay_and_status(run, images, tmp_path):
    where = ("-w", tmp_path / "ws", "--product", "[red]垫圈:smile:")
    code, out, _ = run("teach", *where, "--kind", "part", *SMALL, images / "washers")
    assert code == 0
    assert "[red]垫圈:smile:: 24 images added" in out
    assert "at 95% confidence" in out
    code, out, _ = run("replay", *where, "--out", tmp_path / "out", images / "test")
    assert (code, out.split(". ")[0]) == (0, "6 PASS, 0 REVIEW, 6 FAIL, 0 ERROR")
    assert run("keep-bad", *where, images / "test" / "bad")[0] == 0
    assert run("forget", *where, "--accept", "3.png")[0] == 0
    assert run("rebuild", "-w", tmp_path / "ws", "--coreset-size", 700, "--accept")[0] == 0
    out = run("status", "-w", tmp_path / "ws")[1]
    for fact in ("Version 4", "700 entries", "[red]垫圈:smile:", " 23 ", "caught: 6 of 6"):
        assert fact in out


def test_harm_exits_1_and_accept_overrides(run, workspace, images):
    teach = ("teach", "-w", workspace, "--product", "washer", images / "test" / "bad")
    code, _, error = run(*teach)
    assert (code, Station(workspace).model.version) == (1, 1)
    assert "--accept" in error
    assert (run(*teach, "--accept")[0], Station(workspace).model.version) == (0, 2)


def test_evaluate_prints_the_stages_and_writes_json(run, tmp_path):
    write_set(tmp_path / "washer", "washer", masks=True)
    code, out, _ = run("evaluate", *SMALL, "--json", tmp_path / "r.json", tmp_path / "washer")
    assert code == 0
    assert "Image AUROC by stage" in out
    assert json.loads((tmp_path / "r.json").read_text())["tasks"]["washer"]["image_auroc"] == 1


def test_simulate_writes_units_and_masks(run, tmp_path):
    assert run("simulate", tmp_path, "--train", 1, "--test", 4, "--look", "default")[0] == 0
    assert len(list(tmp_path.glob("t*/*/*.png"))) == 25
    assert [path.name for path in (tmp_path / "masks").iterdir()] == ["S00004"]


def test_configure_sets_shows_and_clears(run, panel_station, tmp_path):
    folder = shutil.copytree(panel_station.workspace.folder, tmp_path / "ws")
    where, table = ("configure", "-w", folder, "--product", "panel"), tmp_path / "表.toml"
    text = '[[classes]]\r\nshape = "spot"\r\nsize = 0.2\r\n'
    table.write_bytes(text.encode("utf-8-sig"))
    settings = ("--mm-per-pixel", 0.08, "--table", table, "--rename", "white=W", "--accept")
    code, out, _ = run(*where, *settings, "--picture", tmp_path / "p.png")
    assert (code, (tmp_path / "p.png").exists()) == (0, True)
    for fact in ("W (24 units)", "Active area: ", "0.08 mm a pixel", "1 size classes"):
        assert fact in out
        assert fact in run("status", "-w", folder)[1]
    assert run(*where, "--zone", "nameless")[0] == 2
    assert "Scale" not in run(*where, "--clear", "table", "--clear", "scale")[1]


def test_wrong_use_gets_one_sentence(run, workspace, images, tmp_path):
    (empty := tmp_path / "empty").mkdir()
    good, out, absent = images / "washers", tmp_path / "out", tmp_path / "absent"
    cases = {
        "no images in": ("teach", "-w", absent, "--product", "p", empty),
        "no folder": ("teach", "-w", absent, "--product", "p", absent),
        "no preset": ("teach", "-w", absent, "--product", "p", "--preset", "x", good),
        "Nothing has been taught": ("replay", "-w", absent, "--product", "p", "--out", out, good),
        "only washer": ("replay", "-w", workspace, "--product", "p", "--out", out, good),
        "in use": ("teach", "-w", workspace, "--product", "p", good),
        "holds no set": ("evaluate", empty),
        "no camera": ("gui", "-w", workspace, "--camera", "usb"),
        "not empty": ("simulate", workspace),
    }
    with Station(workspace).workspace.writing():
        for cause, arguments in cases.items():
            code, _, error = run(*arguments)
            assert (code, error.count("\n")) == (2, 1), error
            assert cause in error
    assert not absent.exists()


def start(*arguments, **environment):
    command = [sys.executable, "-m", "inspector", *map(str, arguments)]
    return subprocess.Popen(
        command,
        env=os.environ | environment,
        stderr=subprocess.PIPE,
        text=True,
        # A shell that runs the tests in the background passes SIGINT on as ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def test_missing_weights_get_one_sentence(images, tmp_path):
    teach = ("teach", "-w", tmp_path / "ws", "--product", "p", images / "washers")
    nowhere = str(tmp_path / "empty")
    process = start(*teach, HF_HUB_OFFLINE="1", HF_HUB_CACHE=nowhere, XDG_DATA_HOME=nowhere)
    error = process.communicate(timeout=120)[1]
    assert (process.returncode, error.count("\n")) == (2, 1)
    assert "could not be downloaded" in error


def test_ctrl_c_is_clean(images, tmp_path):
    process = start("teach", "-w", tmp_path, "--product", "p", images / "panels" / "train")
    while process.poll() is None and not any(tmp_path.glob("cache/*.cached")):
        time.sleep(0.05)
    process.send_signal(signal.SIGINT)
    error = process.communicate(timeout=120)[1]
    assert (process.returncode, error.splitlines()[-1]) == (130, "Interrupted.")
    assert "Traceback" not in error
    assert Station(tmp_path).products == {}
