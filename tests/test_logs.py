import logging
import sys

import pytest

from inspector.cli import logs


@pytest.fixture
def folder(monkeypatch, tmp_path):
    monkeypatch.setattr(logs, "log_folder", lambda: tmp_path / "logs")
    return tmp_path / "logs"


def test_a_command_logs_why_it_ended(run, folder, tmp_path):
    _, _, told = run("restore", tmp_path / "没有 %s.zip", "-w", tmp_path / "new")
    began, cause, ended = (folder / "commands.log").read_text("utf-8").splitlines()
    assert began.endswith("restore began")
    assert cause.endswith(told.strip())
    assert ended.endswith("restore ended with status 2")


def test_the_log_rotates_and_holds_the_faults_of_the_window(folder, monkeypatch):
    monkeypatch.setattr(logs, "LARGEST_LOG", 500)
    with logs.logged("gui"):
        for _ in range(100):
            logging.getLogger("inspector.gui").info("Something happened")
        sys.excepthook(ValueError, ValueError("in a slot"), None)
    sizes = [path.stat().st_size for path in folder.glob("window.log*")]
    assert (len(sizes), max(sizes) <= 500) == (1 + logs.OLD_LOGS, True)
    assert "in a slot" in (folder / "window.log").read_text()


def test_a_log_that_cannot_be_written_stops_nothing(run, folder):
    folder.write_text("in the way")
    code, _, told = run("--help")
    assert (code, told) == (0, "")
