import os
import socket
import struct
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import serial

from inspector.devices.line_protocol import LineDriver
from inspector.devices.waiting import unguarded
from inspector.domain.errors import InspectorError
from inspector.domain.rig import Rig
from tests.pattern_rig import PatternRig

PATIENT = Rig(pattern_timeout_s=120)


class StoppedError(Exception):
    pass


def stop_when(condition):
    def guard():
        if condition():
            raise StoppedError

    return guard


@pytest.fixture
def shown():
    return []


@pytest.fixture
def rig(shown):
    with PatternRig(on_show=lambda *pattern: shown.append(pattern)) as rig:
        yield rig


@pytest.fixture
def driver(rig):
    with closing(LineDriver(rig.url, PATIENT)) as driver:
        yield driver


def test_one_connection_shows_level_after_level(rig, shown, monkeypatch):
    monkeypatch.setattr("random.randint", lambda _, largest: largest - 1)
    with closing(LineDriver(rig.url, PATIENT)) as driver:
        driver.show("white", 1, unguarded)
        driver.show("dark gray", 2, unguarded)
    assert rig.lines == ["SHOW 65535 1 white", "SHOW 1 2 dark%20gray"]
    assert (shown, rig.connections) == ([("white", 1), ("dark gray", 2)], 1)


@pytest.mark.parametrize("level", ["a\nSHOW 1 1 b", "a\r\0", "灰 50%", "%0A"])
def test_a_levels_name_stays_text(rig, driver, shown, level):
    driver.show(level, 1, unguarded)
    assert (shown, len(rig.lines)) == ([(level, 1)], 1)


def test_a_name_that_overflows_the_line_is_not_sent(rig, driver):
    with pytest.raises(InspectorError, match="level 3 is too long"):
        driver.show("灰" * 60, 3, unguarded)
    assert rig.connections == 0


def test_an_answer_may_end_in_crlf_and_come_in_pieces(rig, driver, shown):
    pieces = []

    def hold_back(sequence):
        pieces.extend(f"DONE {sequence}\r\n")
        return b""

    rig.reply = hold_back
    driver.show("white", 1, lambda: pieces and rig.send(pieces.pop(0).encode()))
    assert (shown, pieces) == ([("white", 1)], [])


def test_nothing_but_the_answer_to_this_request_counts(rig, driver):
    def chatter(sequence):
        lines = [
            f"DONE {sequence - 1}",
            f"FAIL {sequence - 1} late",
            f"DONE {sequence}0",
            f"NOT DONE {sequence}",
            f"DONE {sequence} percent",
            "DONE",
            "",
            rig.lines[-1],
            f"{' ' * 20_000}DONE {sequence}",
            f"DONE {sequence}{' ' * 20_000}x",
            f"DONE {'9' * 5000}",
            f"FAIL {sequence} the \x1breal answer",
        ]
        return b"\xff\x00\n" + "\r\n".join(lines).encode() + b"\n"

    rig.reply = chatter
    with pytest.raises(InspectorError, match=r"could not show white: the real answer$"):
        driver.show("white", 1, unguarded)


@pytest.mark.parametrize(("text", "cause"), [("no panel", "no panel"), ("", "it gave no reason")])
def test_a_refusal_is_passed_on_and_the_next_request_works(rig, driver, text, cause):
    rig.on_show = lambda level, _: text if level == "white" else None
    with pytest.raises(InspectorError, match=f"the pattern driver could not show white: {cause}"):
        driver.show("white", 1, unguarded)
    driver.show("black", 2, unguarded)
    assert (len(rig.lines), rig.connections) == (2, 1)


def test_a_timeout_is_an_error_and_the_next_request_reconnects(rig, driver, shown, monkeypatch):
    driver.show("white", 1, unguarded)
    rig.ignore_next()
    with monkeypatch.context() as patch:
        patch.setattr(driver, "_rig", Rig(pattern_timeout_s=0.05))
        with pytest.raises(InspectorError, match=r"did not show gray within 0\.05 s"):
            driver.show("gray", 2, unguarded)
    driver.show("black", 3, unguarded)
    assert (shown, rig.connections) == ([("white", 1), ("black", 3)], 2)


def test_a_guard_ends_the_wait_for_an_answer(rig, driver, shown):
    rig.ignore_next()
    with pytest.raises(StoppedError):
        driver.show("white", 1, stop_when(lambda: rig.lines))
    driver.show("black", 2, unguarded)
    assert shown == [("black", 2)]


def test_a_guard_ends_the_wait_for_a_connection(driver, shown, monkeypatch):
    reachable, connect = threading.Event(), serial.serial_for_url

    def connect_slowly(*arguments, **options):
        reachable.wait(120)
        return connect(*arguments, **options)

    monkeypatch.setattr(serial, "serial_for_url", connect_slowly)
    with pytest.raises(StoppedError):
        driver.show("white", 1, stop_when(lambda: True))
    reachable.set()
    driver.show("black", 2, unguarded)
    assert shown == [("black", 2)]


def test_a_connection_lost_in_mid_refresh_costs_one_request(rig, driver):
    rig.on_show = lambda level, _: rig.hang_up() if level == "white" else None
    with pytest.raises(InspectorError, match=f"pattern driver at {rig.url} was lost"):
        driver.show("white", 1, unguarded)
    driver.show("black", 2, unguarded)
    assert (len(rig.lines), rig.connections) == (2, 2)


def test_a_connection_closed_while_idle_costs_nothing(rig, driver, shown):
    driver.show("white", 1, unguarded)
    rig.send(b"going to sleep\n" * 400)
    rig.hang_up()
    driver.show("black", 2, unguarded)
    assert (shown, rig.connections) == ([("white", 1), ("black", 2)], 2)


def test_a_rig_that_is_off_or_resets_is_an_error_and_leaks_nothing():
    def reset(listener):
        with listener.accept()[0] as connection:
            connection.recv(4096)
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))

    threads = set(threading.enumerate())
    with socket.socket() as listener, ThreadPoolExecutor(1) as board:
        listener.settimeout(120)
        listener.bind(("127.0.0.1", 0))
        url = f"socket://127.0.0.1:{listener.getsockname()[1]}"
        with closing(LineDriver(url, PATIENT)) as driver:
            with pytest.raises(InspectorError, match=r"cannot be reached: .*refused"):
                driver.show("white", 1, unguarded)
            listener.listen()
            board.submit(reset, listener)
            with pytest.raises(InspectorError, match="was lost"):
                driver.show("white", 1, unguarded)
    assert set(threading.enumerate()) <= threads


@pytest.mark.parametrize("url", ["{folder}/ttyMissing", "pigeon://loft", "socket://127.0.0.1:x"])
def test_an_address_that_cannot_be_opened_is_named(tmp_path, url):
    with (
        closing(LineDriver(url.format(folder=tmp_path), PATIENT)) as driver,
        pytest.raises(InspectorError, match="cannot be reached"),
    ):
        driver.show("white", 1, unguarded)


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="There are no pseudo-terminals here")
def test_a_serial_port_shows_a_level_and_then_is_unplugged():
    import termios

    def answer_once():
        with os.fdopen(board_end, "r+b", buffering=0) as board:
            request = board.readline().split()
            speed = termios.tcgetattr(station_end)[4]
            board.write(b"booted\r\nDONE %s\r\n" % request[1])
            board.readline()
        return request[2:], speed

    board_end, station_end = os.openpty()
    driver = LineDriver(os.ttyname(station_end), Rig(baud=9600, pattern_timeout_s=120))
    with ThreadPoolExecutor(1) as thread, os.fdopen(station_end, "rb"), closing(driver):
        heard = thread.submit(answer_once)
        driver.show("white", 1, unguarded)
        with pytest.raises(InspectorError, match="was lost"):
            driver.show("black", 2, unguarded)
    assert heard.result() == ([b"1", b"white"], termios.B9600)
