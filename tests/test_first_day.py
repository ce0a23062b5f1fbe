"""From an empty workspace to a shift and a released correction, by mouse and keyboard alone."""

import shutil
import subprocess
import sys
import time

import pytest

from inspector import Station
from inspector.station import passwords
from tests.desks import click, dialog, settle, until, visit
from tests.lines import records
from tests.operators import STAIN, WasherNest, asked, at_the_line, audited, inspect, rest
from tests.pictures import QUICK
from tests.test_roles import PASSWORD, answer, sign_in
from tests.wizards import agree, begin_product, go_on, read_folder


def test_a_first_day_and_a_shift(qtbot, open_desk, images, tmp_path, monkeypatch):
    monkeypatch.setattr(passwords, "_COST", (2**8, 8, 1))
    desk = open_desk(station := Station(tmp_path, QUICK), password=True)
    answer(qtbot, desk, PASSWORD, PASSWORD)
    begin_product(qtbot, desk, "washer", part=True)
    read_folder(qtbot, desk, images / "washers")
    while desk.current == "products":
        go_on(qtbot, desk)
    click(qtbot, desk.page("model").release)
    settle(qtbot, desk)
    click(qtbot, desk.navigation.role_button)

    line = at_the_line(qtbot, desk, nest := WasherNest())
    click(qtbot, line.change_lot)
    answer(qtbot, desk, "L1", "night shift")
    click(qtbot, line.check.begin)
    for nest.stain, words in ((None, "golden"), (STAIN, "known-bad")):
        asked(qtbot, line, words)
        inspect(qtbot, line, words)
    rest(qtbot, line)
    for serial, nest.stain in (("=1+1", None), ("../a", None), ("<b>x", STAIN)):
        inspect(qtbot, line, serial)
    assert (line.panel.banner.text(), line.tally.first_pass_yield.text()) == ("✕ FAIL", "66.7%")
    click(qtbot, line.pane.good)
    settle(qtbot, desk)
    listed = visit(qtbot, desk, "history").table.rows
    assert [(one.serial, one.lot, one.operator) for one in listed[:3]] == [
        (serial, "L1", "night shift") for serial in ("<b>x", "../a", "=1+1")
    ]

    review = sign_in(qtbot, desk, "review")
    until(qtbot, review.bad.isEnabled)
    click(qtbot, review.bad)
    until(qtbot, review.teach.isEnabled)
    click(qtbot, review.teach)
    agree(qtbot, desk)
    model = visit(qtbot, desk, "model")
    click(qtbot, model.release)
    settle(qtbot, desk)
    click(qtbot, model.roll_back)
    assert "never checked against 1 of" in dialog(qtbot, desk).explanation.text()
    assert len(station.products["washer"].known_bad) == 1
    agree(qtbot, desk)
    assert station.products["washer"].known_bad == {}
    assert desk.session.line.is_running
    assert [verdict for _, verdict in records(station)] == ["PASS", "FAIL", "PASS", "PASS", "FAIL"]
    assert [action for action, _ in audited(station)].count("released") == 2
    assert not [path for path in tmp_path.rglob("*") if {"=1+1", "<b>x", "a"} & {path.stem}]


@pytest.mark.skipif(not all(map(shutil.which, ("Xvfb", "xdotool"))), reason="needs Xvfb, xdotool")
def test_a_scanner_runs_the_real_window(station, workspace, images, monkeypatch):
    def xdotool(*words):
        return subprocess.run(["xdotool", *words], capture_output=True, text=True).stdout.split()

    def wait_for(condition):
        deadline = time.monotonic() + 120
        while not (found := condition()):
            assert time.monotonic() < deadline
            assert window.poll() is None
            time.sleep(0.2)
        return found

    def scanned():
        xdotool("windowfocus", "--sync", shown, "type", "=1+1\r")
        time.sleep(2)
        return ("=1+1", "FAIL") in records(station)  # A scan may begin before the page is up.

    passwords.set_password(station.workspace, PASSWORD, "engineer")
    station.setup(camera=f"folder:{images / 'test' / 'bad'}", start="operator")
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=-1) as screen:
        try:
            monkeypatch.setenv("DISPLAY", f":{int(screen.stdout.readline())}")
            monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
            words = [sys.executable, "-m", "inspector", "gui", "-w", workspace]
            with subprocess.Popen(words, stderr=subprocess.PIPE) as window:
                try:
                    shown = wait_for(lambda: xdotool("search", "--name", "Inspector.+"))[0]
                    assert wait_for(scanned)
                finally:
                    window.terminate()
                assert b"Traceback" not in window.communicate()[1]
            assert window.returncode == 0
        finally:
            screen.terminate()
