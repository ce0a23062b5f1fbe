from threading import Event

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog

from inspector import InspectorError
from inspector.domain.errors import HarmError
from inspector.gui.navigation import PAGES
from inspector.gui.roles import NewPasswordDialog, SignInDialog
from inspector.station import passwords
from tests.desks import PATIENCE, click, dialog, notice, settle, until, visit

PASSWORD = "correct horse"


@pytest.fixture(autouse=True)
def cheap_hashing(monkeypatch):
    monkeypatch.setattr(passwords, "_COST", (2**8, 8, 1))


@pytest.fixture
def locked(open_desk, station):
    """With a password, and the operator at the screen."""
    passwords.set_password(station.workspace, PASSWORD, "engineer")
    return open_desk(station, password=True)


def answer(qtbot, desk, *texts):
    """Types into the open dialog, from wherever its focus is, and presses Enter."""
    asked = dialog(qtbot, desk)
    for place, text in enumerate(texts):
        if place:
            qtbot.keyClick(asked.focusWidget(), Qt.Key.Key_Tab)
        asked.focusWidget().clear()
        qtbot.keyClicks(asked.focusWidget(), text)
    objection = asked.objection
    qtbot.keyClick(asked.focusWidget(), Qt.Key.Key_Return)
    settle(qtbot, desk)
    return objection.text() if open_dialogs(desk) else ""


def open_dialogs(desk):
    return [one for one in desk.window().findChildren(QDialog) if one.isVisible()]


def sign_in(qtbot, desk, page="settings"):
    click(qtbot, desk.navigation.buttons["settings"])
    assert not answer(qtbot, desk, PASSWORD)
    return visit(qtbot, desk, page)


def actions(station):
    return [entry.action for entry in station.workspace.database.audit.latest()]


def test_the_first_opening_asks_for_a_password_and_stores_only_its_hash(
    qtbot, open_desk, station, workspace
):
    desk = open_desk(station, password=True)
    asked = dialog(qtbot, desk, NewPasswordDialog)
    assert asked.password.text() == asked.again.text() == ""
    for texts, cause in ((("", ""), "8 characters"), ((PASSWORD, "other"), "differ")):
        assert cause in answer(qtbot, desk, *texts)
        assert (desk.session.is_engineer, desk.session.preferences.password_hash) == (False, None)
        asked.password.setFocus()
    assert not answer(qtbot, desk, PASSWORD, PASSWORD)
    assert desk.session.is_engineer
    assert station.workspace.database.preferences().password_hash.startswith("scrypt$")
    files = [file for file in workspace.rglob("*") if file.is_file()]
    assert not any(PASSWORD.encode() in file.read_bytes() for file in files)
    assert not open_dialogs(open_desk(station, password=True))


def test_declining_the_first_password_closes_the_window(qtbot, open_desk, station):
    desk = open_desk(station, password=True)
    click(qtbot, dialog(qtbot, desk).cancel)
    assert not desk.window().isVisible()
    assert station.workspace.database.preferences().password_hash is None


def test_a_wrong_password_is_refused_and_audited(qtbot, locked, station):
    click(qtbot, locked.navigation.buttons["settings"])
    assert answer(qtbot, locked, "wrong horse") == "That is not the password."
    assert (locked.session.is_engineer, actions(station)[0]) == (False, "gave a wrong password")
    assert not answer(qtbot, locked, PASSWORD)
    assert (locked.current, actions(station)[0]) == ("settings", "signed in as the engineer")


def test_an_operator_reaches_no_engineers_page_and_changes_nothing(qtbot, locked):
    visit(qtbot, locked, "replay")
    guarded = [name for name, page in PAGES.items() if page.for_engineers]
    assert set(guarded) >= {"review", "products", "thresholds", "model", "settings"}
    for name in guarded:
        for go in (
            locked.navigation.buttons[name].click,
            lambda n=name: locked.session.page_wanted.emit(n),
        ):
            go()
            click(qtbot, dialog(qtbot, locked, SignInDialog).cancel)
            assert locked.current == "replay"
            assert not locked.navigation.buttons[name].isChecked()
    done = []
    assert not locked.session.change("Changing", done.append)
    assert (done, notice(locked)) == ([], "Only an engineer may change that.")


def test_the_demo_needs_no_password(qtbot, open_desk, station):
    desk = open_desk(station, engineer=False)
    visit(qtbot, desk, "settings")
    assert desk.session.is_engineer
    assert not open_dialogs(desk)
    assert not desk.roles.idle.isActive()


def test_an_engineer_who_leaves_is_signed_out(qtbot, locked):
    page = sign_in(qtbot, locked)
    page.tabs.setCurrentIndex(1)
    click(qtbot, page.preferences.password)
    release = Event()
    locked.session.change("Learning", lambda _: release.wait(PATIENCE / 1000))
    locked.roles.idle.timeout.emit()
    release.set()
    settle(qtbot, locked)
    assert locked.session.is_engineer
    locked.roles.idle.start(1)
    until(qtbot, lambda: not locked.session.is_engineer)
    assert (locked.current, open_dialogs(locked)) == ("line", [])


@pytest.mark.parametrize(("page", "counts"), [("settings", True), ("line", False)])
def test_typing_is_activity_but_scanning_at_the_line_is_not(qtbot, locked, page, counts):
    sign_in(qtbot, locked, page)
    locked.roles.idle.stop()
    QTest.keyClick(locked.window().windowHandle(), Qt.Key.Key_A)
    assert locked.roles.idle.isActive() is counts


@pytest.mark.parametrize("leaves_first", [True, False])
def test_an_override_is_not_left_for_the_operator(qtbot, locked, station, leaves_first):
    sign_in(qtbot, locked, "replay")
    release, overridden, offers = Event(), [], []

    def harmful(_):
        release.wait(PATIENCE / 1000)
        raise HarmError("A known-bad unit would pass.")

    locked.session.override_offered.connect(lambda _, go_on: offers.append(go_on))
    locked.session.change("Learning", harmful, override=overridden.append)
    if leaves_first:
        click(qtbot, locked.navigation.role_button)
    release.set()
    settle(qtbot, locked)
    if not leaves_first:
        assert open_dialogs(locked)
        locked.roles.idle.timeout.emit()
    assert not open_dialogs(locked)
    assert not offers[0]()
    assert not overridden
    assert "overrode a refusal" not in actions(station)


def test_changing_the_password_needs_the_present_one(qtbot, locked, station):
    page = sign_in(qtbot, locked)
    page.tabs.setCurrentIndex(1)
    click(qtbot, page.preferences.password)
    assert "not the password" in answer(qtbot, locked, "guess", "new password", "new password")
    dialog(qtbot, locked).present.setFocus()
    assert not answer(qtbot, locked, PASSWORD, "new password", "new password")
    passwords.check_password(station.workspace, "new password")
    with pytest.raises(InspectorError, match="not the password"):
        passwords.check_password(station.workspace, PASSWORD)


def test_a_forgotten_or_damaged_password_is_reset_by_a_command(
    run, monkeypatch, station, workspace, tmp_path
):
    station.workspace.database.set_preferences("nobody", password_hash="scrypt$x")
    with pytest.raises(InspectorError, match="inspector password"):
        passwords.check_password(station.workspace, PASSWORD)
    typed = ["short", "short", PASSWORD, PASSWORD]
    monkeypatch.setattr("getpass.getpass", lambda *_: typed.pop(0))
    assert run("password", "-w", tmp_path / "absent")[0] == 2
    assert not (tmp_path / "absent").exists()
    assert "8 characters" in run("password", "-w", workspace)[2]
    code, out, _ = run("password", "-w", workspace)
    assert (code, PASSWORD in out) == (0, False)
    passwords.check_password(station.workspace, PASSWORD)
    assert actions(station)[0] == "reset the password without the old one"


def test_a_job_stays_the_engineers_and_a_fault_outlasts_it(qtbot, locked, station):
    sign_in(qtbot, locked)
    go_on = Event()

    def work(progress):
        go_on.wait(PATIENCE / 1000)
        progress("Learning", 1, 2)
        station.audit("changed something")

    locked.session.change("Learning", work)
    click(qtbot, locked.navigation.role_button)
    locked.session.warn("The camera is lost.")
    go_on.set()
    settle(qtbot, locked)
    assert station.workspace.database.audit.latest()[0].who == "engineer"
    assert notice(locked) == "The camera is lost."
