import json
import os
import signal
import subprocess
import sys
from collections import namedtuple
from ipaddress import ip_address

import pytest

from inspector import InspectorError, Station
from inspector.devices.simulator import teaching_units
from inspector.domain.rig import Rig
from inspector.station import doctor, equipment
from tests.lines import records, sql
from tests.pictures import SHALLOW, TWO_LEVELS
from tests.producers import TLSIMU, TLSIMU_MONO, VIKY


def test_the_plc_is_off_and_on_loopback_until_the_engineer_says(run, tmp_path):
    assert not Station(tmp_path).rig.plc
    assert run("setup", "-w", tmp_path, "--plc", "--plc-product", "3=垫圈")[0] == 0
    rig = Station(tmp_path).rig
    assert (rig.plc, rig.plc_address, rig.plc_products) == (
        True,
        ip_address("127.0.0.1"),
        {3: "垫圈"},
    )
    assert "3=垫圈" in run("setup", "-w", tmp_path, "--clear", "plc", "--clear", "frame-timeout")[1]
    assert not Station(tmp_path).rig.plc


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("--camera", "usb0"), "no camera 'usb0'"),
        (("--camera", "genicam:"), "no camera 'genicam:'"),
        (("--driver", "plc"), "only when its link is on"),
        (("--driver", "passive", "--camera", "hot:in"), "live picture"),
        (("--driver", "prompt", "--camera", "hot:in"), "no driver fits"),
        (("--plc-address", "plc.example"), "plc address cannot be"),
        (("--plc-product", "0=a"), "plc products"),
        (("--frame-timeout", "0"), "frame timeout"),
        (("--clear", "colour"), "colour"),
    ],
)
def test_a_wrong_setting_is_named_and_not_stored(run, tmp_path, words, cause):
    code, _, error = run("setup", "-w", tmp_path, *words)
    assert (code, list(tmp_path.iterdir())) == (2, [])
    assert cause in error


def test_the_settings_may_be_edited_on_windows(tmp_path):
    file = tmp_path / "station.toml"
    file.write_bytes("\ufeffcamera = 'hot:D:\\图像'\r\nrate = 2\r\n".encode())
    assert Station(tmp_path).rig == Rig(camera="hot:D:\\图像", rate=2)
    file.write_text("rate = 2\ncamera = sim\n")
    with pytest.raises(InspectorError, match=r"station\.toml.*line 2"):
        Station(tmp_path).setup(rate=1)


def test_stored_frames_in_place_of_the_camera_never_reach_the_plc():
    rig = Rig(camera="genicam:1", plc=True, driver="plc")
    assert rig.for_one_run(camera="folder:old") == Rig(camera="folder:old", is_stand_in=True)
    assert not Rig(plc=True, plc_address="192.0.2.1").for_one_run(camera="sim").plc
    assert Rig(camera="hot:in", plc=True).with_absolute_paths().for_one_run(camera="hot:in").plc
    assert rig.for_one_run(camera="genicam:2").plc


def test_stored_frames_in_place_of_the_camera_are_not_production(station, images):
    station.setup(camera="genicam:1")
    list(station.run("washer", camera=f"folder:{images / 'test'}"))
    assert sql(station.workspace.folder, "SELECT DISTINCT purpose FROM inspections") == [
        ("replay",)
    ]


def test_run_prints_and_stores_each_unit(run, station, workspace, images):
    where = ("run", "-w", workspace, "--product", "washer")
    assert "No camera" in run(*where)[2]
    code, out, tally = run(*where, "--camera", f"folder:{images / 'test'}", "--json", "--units", 7)
    printed = [(one["serial"], one["verdict"]) for one in map(json.loads, out.splitlines())]
    assert (code, tally.splitlines()[-1]) == (0, "1 PASS, 0 REVIEW, 6 FAIL, 0 ERROR.")
    assert printed == records(station)
    assert "ALARM  3 units in a row" in tally


@pytest.mark.parametrize(("number", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, 0)])
def test_run_reads_serials_and_stops_cleanly(station, workspace, images, number, code):
    station.setup(camera=f"folder:{images / 'test' / 'good'}", start="operator")
    words = [sys.executable, "-m", "inspector", "run", "-w", workspace, "--product", "washer"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(words, **pipes) as line:
        line.stdin.write("编号1\r\n".encode())
        line.stdin.flush()
        assert line.stdout.readline().decode().split() == ["PASS", "编号1"]
        line.send_signal(number)
        assert line.wait() == code
        assert b"1 PASS" in line.stderr.read()


def test_what_was_typed_before_a_question_does_not_answer_it():
    pty = pytest.importorskip("pty")
    keyboard, terminal = pty.openpty()
    ask = "print(TerminalOperator().next_request(lambda: None).serial)"
    words = [sys.executable, "-c", f"from inspector.devices.operator import *; {ask}"]
    os.write(keyboard, b"early\n")
    with subprocess.Popen(words, stdin=terminal, stdout=-1, stderr=-1) as child:
        assert b"serial" in child.stderr.readline()
        os.write(keyboard, b"on time\n")
        assert child.stdout.read() == b"on time\n"
    os.close(keyboard)
    os.close(terminal)


def test_a_new_panel_is_taught_through_the_cycle(run, tmp_path, monkeypatch):
    monkeypatch.setattr(equipment, "teaching_units", lambda seed: teaching_units(seed, TWO_LEVELS))
    monkeypatch.setattr("inspector.station.workbench.Preset", lambda: SHALLOW)
    where = ("teach-live", "-w", tmp_path, "--product", "p", "--camera", "sim", "--units", 4)
    assert "needs its levels" in run(*where)[2]
    code, out, _ = run(*where, "--order", "white,black", "--settle", 0.25)
    assert code == 0
    assert "8 images added" in out
    assert "order white, black, settling 0.25 s" in out


def test_frames_that_are_refused_are_kept(station, images):
    with pytest.raises(InspectorError, match="The frames are kept in"):
        station.teach_live("washer", 5, camera=f"folder:{images / 'plates'}")
    assert len(list(station.workspace.captures.glob("*/*/part.png"))) == 5
    assert station.model.version == 1


def test_a_part_has_camera_settings_too(run, station, workspace):
    where = ("configure", "-w", workspace, "--product", "washer")
    assert "exposure 800 µs, gain 0 dB" in run(*where, "--exposure-us", 800, "--gain-db", 0)[1]
    assert "Camera: gain 0 dB." in run(*where, "--clear", "exposure-us")[1]
    station.setup(camera=f"genicam:{TLSIMU_MONO}", producers=[TLSIMU])
    code, _, error = run("run", *where[1:])
    assert (code, records(station)) == (2, [])
    assert "gain" in error.lower()


def test_cameras_lists_what_each_producer_sees(run, monkeypatch, tmp_path):
    assert "No producer" in run("cameras")[1]
    (tmp_path / "broken.cti").write_bytes(b"not a library")
    monkeypatch.setenv("GENICAM_GENTL64_PATH", str(tmp_path))
    code, out, _ = run("cameras", "--producer", VIKY, "--producer", TLSIMU)
    assert code == 0
    assert f"genicam:{TLSIMU_MONO}" in out
    assert "genicam:0" in out
    assert out.count(": loaded") == 2
    assert "broken.cti" in out


def test_doctor_finds_a_sound_station_sound(run, station, workspace):
    station.setup(camera=f"genicam:{TLSIMU_MONO}", producers=[TLSIMU])
    code, out, _ = run("doctor", "-w", workspace)
    assert code == 0
    for fact in ("GPU", "version 1 loads", TLSIMU_MONO, "Qt: starts", "GB free"):
        assert fact in out


def test_doctor_names_each_fault_and_its_cure(run, station, workspace, monkeypatch):
    station.setup(camera="genicam:404", producers=[TLSIMU])
    next((workspace / "models").iterdir()).write_bytes(b"")
    monkeypatch.setenv("QT_QPA_PLATFORM", "absent")
    monkeypatch.setattr(doctor.shutil, "disk_usage", lambda _: namedtuple("Usage", "free")(1e8))
    code, out, _ = run("doctor", "-w", workspace)
    assert (code, out.count("FAULT")) == (1, 4)
    for cure in ("inspector rebuild", "power and cable", "QT_QPA_PLATFORM", "Free some room"):
        assert cure in out
    monkeypatch.setattr(doctor, "copies_of", lambda backbone: [])
    assert "inspector weights import" in run("doctor")[1]
