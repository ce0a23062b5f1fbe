import errno
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pymodbus.client import ModbusTcpClient

from inspector.devices.line_control import Request
from inspector.devices.plc.handshake import Handshake
from inspector.devices.plc.link import PlcLink
from inspector.devices.waiting import unguarded
from inspector.domain.errors import InspectorError
from inspector.domain.results import Verdict
from inspector.domain.rig import Rig
from tests.plc import (
    ACKNOWLEDGE,
    BLOCK_LENGTH,
    HEARTBEAT,
    PATTERN_SHOWN,
    SERIAL,
    STATION,
    TRIGGER,
    VERDICTS,
    SimulatedPlc,
    Status,
    StillClock,
    trigger_registers,
)

RIG = Rig(plc_port=0, plc_products={1: "small", 7: "large"}, pattern_timeout_s=120)
BUSY, NO_HEARTBEAT, TRIGGER_NOT_RESET, NOT_RUNNING, ALREADY_ACKNOWLEDGED = range(1, 6)
ERROR = 4


class Bench:
    """Both sides of a handshake, on one thread."""

    def __init__(self):
        self.clock = StillClock()
        self.handshake = Handshake(RIG, self.clock)
        self.write = self.handshake.write
        self._beats = 0

    def beat(self):
        self._beats += 1
        self.write(HEARTBEAT, [self._beats])

    def connect(self):
        self.write(TRIGGER, [0, 0])
        self.beat()
        self.beat()
        return self

    def lose_heartbeat(self):
        self.clock.now += RIG.plc_timeout_s + 0.1

    def status(self):
        return Status.of(self.handshake.read(STATION, BLOCK_LENGTH))

    def result(self):
        status = self.status()
        return status.unit, status.result, status.ok

    def refusal(self):
        status = self.status()
        return status.refused, status.refusal

    def offer(self, registers, address=TRIGGER):
        """Writes while the station waits for a unit. Gives the request, if one came of it."""
        with self.handshake.inviting():
            self.write(address, registers)
            return self.handshake.take() if self.handshake.triggered() else None

    def start(self, unit, serial="A", product=0):
        return self.offer(trigger_registers(unit, serial, product))

    def post_pass(self, unit):
        self.start(unit)
        self.handshake.publish(Verdict.PASS, "A")
        assert self.result() == (unit, 1, 1)

    def ready(self):
        with self.handshake.inviting():
            return bool(self.status().ready)


@pytest.fixture
def bench():
    return Bench().connect()


@pytest.mark.parametrize("verdict", Verdict)
def test_only_pass_is_ok_and_only_until_it_is_acknowledged(bench, verdict):
    assert bench.start(5, "SN-1") == Request("SN-1")
    status = bench.status()
    assert (status.ready, status.busy, status.serial) == (0, 1, "SN-1")
    assert bench.result() == (5, 0, 0)

    bench.handshake.publish(verdict, "SN-1")
    status = bench.status()
    assert (VERDICTS[status.result], status.ok, status.busy) == (verdict, verdict == "PASS", 0)
    assert not bench.handshake.acknowledged()

    bench.write(ACKNOWLEDGE, [5])
    assert bench.result() == (0, 0, 0)
    assert bench.handshake.acknowledged()


def test_ready_needs_a_heartbeat_a_zero_trigger_and_a_waiting_station():
    bench = Bench()
    bench.beat()
    bench.beat()
    assert not bench.ready()
    bench.write(TRIGGER, [0])
    assert bench.ready()
    assert not bench.status().ready
    bench.lose_heartbeat()
    assert not bench.ready()


def test_a_heartbeat_that_is_written_but_never_changes_is_dead():
    bench = Bench()
    for _ in range(3):
        bench.write(HEARTBEAT, [7])
    assert not bench.handshake.connected
    bench.write(HEARTBEAT, [0])
    assert bench.handshake.connected


def test_the_stations_heartbeat_counts_and_wraps(bench):
    beats = []
    for bench.clock.now in (6553.41, 6553.51, 6553.61):
        beats.append(bench.status().heartbeat)
    assert beats == [65534, 65535, 0]


@pytest.mark.parametrize(
    ("written", "serial"),
    [
        ("ODD", "ODD"),
        ("A B     ", "A B"),
        ("面板-é", "面板-é"),
        ("x" * 64, "x" * 64),
        ("", None),
        (" " * 64, None),
    ],
)
def test_a_serial_is_padded_text(bench, written, serial):
    assert bench.start(1, written) == Request(serial)


def test_a_serials_first_byte_is_the_high_one(bench):
    bench.write(SERIAL, [0x4142, 0x4300])
    assert bench.offer([1]).serial == "ABC"


@pytest.mark.parametrize("written", [b"\xff\xfe", b"A\nB", b"BA\0C", b"\0A", "面".encode()[:2]])
def test_a_serial_that_is_not_printable_is_a_fault(bench, written):
    assert bench.start(1, written) == Request(fault="the PLC's serial is not printable UTF-8 text")


def test_the_serial_is_latched_at_the_trigger(bench):
    with bench.handshake.inviting():
        bench.write(TRIGGER, trigger_registers(1, "AB"))
        bench.write(SERIAL, [0x5858])
        assert bench.handshake.take().serial == "AB"
    bench.handshake.check()
    assert bench.status().serial == "AB"


def test_a_long_serial_of_the_stations_is_echoed_in_whole_characters(bench):
    bench.start(1, "")
    bench.handshake.publish(Verdict.FAIL, "面" * 30)
    assert bench.status().serial == "面" * 21


@pytest.mark.parametrize(("number", "product"), [(0, None), (1, "small"), (7, "large")])
def test_a_product_number_names_a_product(bench, number, product):
    assert bench.start(1, "A", number) == Request("A", product)


def test_a_unit_of_an_unknown_product_cannot_pass(bench):
    assert bench.start(1, "A", 2) == Request("A", None, "the PLC's product number 2 is not set up")
    bench.handshake.publish(Verdict.PASS, "A")
    assert bench.result() == (1, ERROR, 0)
    with pytest.raises(InspectorError, match="product number 2"):
        bench.handshake.acknowledged()


def test_a_plc_may_rewrite_its_whole_block_on_every_scan(bench):
    def scan(trigger, acknowledge):
        for _ in range(3):
            bench.beat()
            bench.write(TRIGGER, trigger_registers(trigger, "A", 0, acknowledge))

    for previous, unit in [(65534, 65535), (65535, 1), (1, 2)]:
        with bench.handshake.inviting():
            scan(0, previous)
            assert not bench.handshake.triggered()
            scan(unit, previous)
            assert bench.handshake.take() == Request("A")
        bench.handshake.publish(Verdict.PASS, "A")
        scan(unit, previous)
        assert (bench.result(), bench.refusal()) == ((unit, 1, 1), (0, 0))
        scan(unit, unit)
        assert bench.handshake.acknowledged()
        assert bench.offer(trigger_registers(unit, "NEXT", 0, unit)) is None
        assert bench.result() == (0, 0, 0)


def test_a_restarted_station_refuses_the_trigger_that_the_plc_still_writes():
    bench = Bench()
    bench.beat()
    bench.beat()
    assert bench.start(17) is None
    assert bench.refusal() == (17, TRIGGER_NOT_RESET)
    assert bench.start(17) is None
    bench.write(TRIGGER, [0])
    assert bench.refusal() == (0, 0)
    assert bench.start(18) == Request("A")


def test_a_trigger_without_a_heartbeat_is_refused_and_not_kept_for_later(bench):
    bench.lose_heartbeat()
    assert bench.start(3) is None
    bench.beat()
    assert bench.start(3) is None
    assert bench.refusal() == (3, NO_HEARTBEAT)


def test_a_trigger_that_nobody_waits_for_is_refused(bench):
    bench.write(TRIGGER, [3])
    assert bench.refusal() == (3, NOT_RUNNING)


def test_a_trigger_that_comes_as_the_station_stops_is_refused(bench):
    with bench.handshake.inviting():
        bench.write(TRIGGER, [3])
    assert (bench.refusal(), bench.status().busy) == ((3, NOT_RUNNING), 0)


def test_a_number_that_is_already_acknowledged_is_refused(bench):
    bench.write(ACKNOWLEDGE, [3])
    assert bench.offer([3]) is None
    assert bench.refusal() == (3, ALREADY_ACKNOWLEDGED)


def test_another_units_number_acknowledges_nothing(bench):
    bench.post_pass(5)
    bench.write(ACKNOWLEDGE, [4])
    assert not bench.handshake.acknowledged()


def test_an_acknowledgement_ahead_of_the_result_gives_the_unit_up(bench):
    bench.start(5)
    bench.write(ACKNOWLEDGE, [5])
    with pytest.raises(InspectorError, match="before its result"):
        bench.handshake.check()


def lose_and_regain_heartbeat(bench):
    bench.lose_heartbeat()
    bench.beat()


UPSETS = [
    (Bench.lose_heartbeat, "the PLC's heartbeat stopped"),
    (lose_and_regain_heartbeat, "the PLC's heartbeat stopped"),
    (lambda bench: bench.write(TRIGGER, [6]), "the PLC sent a new trigger"),
    (lambda bench: bench.write(HEARTBEAT, [0] * BLOCK_LENGTH), "the PLC withdrew its trigger"),
    (lambda bench: bench.write(TRIGGER, trigger_registers(5, "B")), "another serial or product"),
    (lambda bench: bench.write(TRIGGER, trigger_registers(5, "A", 1)), "another serial or product"),
]


@pytest.mark.parametrize(("upset", "cause"), UPSETS)
def test_an_upset_during_a_unit_makes_it_an_error_and_the_next_one_works(bench, upset, cause):
    bench.start(5)
    upset(bench)
    with pytest.raises(InspectorError, match=cause):
        bench.handshake.check()
    assert bench.result() == (5, 0, 0)
    bench.handshake.publish(Verdict.PASS, "A")
    assert bench.result() == (5, ERROR, 0)

    bench.connect()
    assert bench.start(5) == Request("A")
    assert bench.result() == (5, 0, 0)
    bench.handshake.check()


@pytest.mark.parametrize(("upset", "cause"), UPSETS)
def test_an_upset_withdraws_a_pass_before_the_cycle_has_noticed(bench, upset, cause):
    bench.post_pass(5)
    upset(bench)
    assert bench.result() == (5, ERROR, 0)
    bench.write(ACKNOWLEDGE, [5])
    assert bench.result() == (0, 0, 0)
    with pytest.raises(InspectorError, match=cause):
        bench.handshake.acknowledged()


def test_a_trigger_while_busy_is_refused(bench):
    bench.start(5)
    bench.write(TRIGGER, [6])
    assert bench.refusal() == (6, BUSY)


def test_a_refused_trigger_also_clears_the_result_that_was_left(bench):
    bench.post_pass(5)
    bench.handshake.release()
    assert bench.result() == (5, ERROR, 0)
    assert bench.start(6) is None
    assert (bench.result(), bench.refusal()) == ((0, 0, 0), (6, TRIGGER_NOT_RESET))


def test_a_pass_that_is_not_acknowledged_in_time_is_withdrawn(bench):
    bench.post_pass(5)
    for _ in range(10):
        bench.clock.now += 1
        bench.beat()
    assert bench.result() == (5, 1, 1)
    bench.clock.now += 0.1
    assert bench.result() == (5, ERROR, 0)
    with pytest.raises(InspectorError, match="did not acknowledge the result within 10 s"):
        bench.handshake.acknowledged()


def test_nothing_after_the_acknowledgement_takes_it_back(bench):
    bench.post_pass(5)
    bench.write(TRIGGER, [6, 5])
    bench.lose_heartbeat()
    bench.handshake.close()
    assert bench.handshake.acknowledged()


def test_each_grab_is_armed_under_a_new_number(bench):
    bench.start(5)
    seen = []
    for armed in (True, False, True):
        bench.handshake.show_armed(armed)
        seen.append(bench.status().armed)
    bench.lose_heartbeat()
    assert [*seen, bench.status().armed] == [1, 0, 2, 0]


def test_only_a_fresh_answer_shows_a_pattern(bench):
    bench.start(5)
    with bench.handshake.requesting_pattern(1):
        first = bench.status().pattern_request
    assert bench.status().pattern_request == 0
    stale = first % 65535 + 1
    bench.write(PATTERN_SHOWN, [stale])
    with bench.handshake.requesting_pattern(2):
        for answer in (stale, first, 0):
            bench.write(PATTERN_SHOWN, [answer])
            assert not bench.handshake.pattern_shown()
        bench.write(PATTERN_SHOWN, [bench.status().pattern_request])
        assert bench.handshake.pattern_shown()
    assert (bench.status().pattern_request, bench.status().pattern) == (0, 2)


def test_pattern_requests_wrap_around_past_zero(monkeypatch):
    monkeypatch.setattr("random.randint", lambda _, largest: largest)
    bench = Bench().connect()
    with bench.handshake.requesting_pattern(1):
        assert bench.status().pattern_request == 1


_NUMBER = st.integers(0, 2)
_STEP = st.one_of(
    st.tuples(st.sampled_from([TRIGGER, ACKNOWLEDGE]), _NUMBER),
    st.tuples(st.sampled_from(["start", "pass", "fail"]), st.integers(1, 2)),
    st.tuples(st.sampled_from(["connect", "lose", "release"]), st.just(0)),
)


@settings(deadline=None, database=None, derandomize=True, max_examples=300)
@given(st.lists(_STEP, min_size=10, max_size=40))
def test_ok_always_means_that_the_standing_trigger_passed(steps):
    bench = Bench().connect()
    undisturbed = passed = False
    for step, number in steps:
        trigger = bench.handshake.read(TRIGGER, 1)
        if step == "start":
            undisturbed, passed = bench.start(number) is not None, False
        elif step in ("pass", "fail"):
            with suppress(InspectorError):
                bench.handshake.publish(Verdict(step.upper()), "A")
                passed = step == "pass"
        elif step in (TRIGGER, ACKNOWLEDGE):
            bench.write(step, [number])
            undisturbed &= trigger == bench.handshake.read(TRIGGER, 1)
        else:
            undisturbed = False
            {"connect": bench.connect, "lose": bench.lose_heartbeat}.get(
                step, bench.handshake.release
            )()
        if bench.status().ok:
            assert undisturbed
            assert passed
            assert [bench.status().unit] == trigger


@pytest.fixture
def clock():
    return StillClock()


@pytest.fixture
def cycle():
    with ThreadPoolExecutor(1) as thread:
        yield thread


@pytest.fixture
def link(clock, cycle):
    """It closes before the cycle's thread is joined, which ends any wait there."""
    with PlcLink(RIG, clock) as link:
        yield link


@pytest.fixture
def plc(link):
    with SimulatedPlc(link.port) as plc:
        yield plc


@pytest.fixture
def client(link):
    with ModbusTcpClient("127.0.0.1", port=link.port, timeout=120) as client:
        yield client


def answer(link, verdict=Verdict.PASS, during=unguarded):
    request = link.next_request(link.check)
    during()
    link.signal(verdict, request.serial or "made-up")
    return request


def test_each_unit_gets_its_own_result_over_modbus(link, plc, cycle):
    plc.unit = 65500
    for count, verdict in enumerate(list(Verdict) * 25):
        answered = cycle.submit(answer, link, verdict)
        outcome = plc.run_unit(f"SN-{count}", product=7)
        assert outcome == (verdict, verdict == "PASS", plc.unit, f"SN-{count}")
        assert answered.result() == Request(f"SN-{count}", "large")
    assert plc.unit == 65


def test_the_plc_reads_the_serial_that_the_station_gave_a_unit(link, plc, cycle):
    cycle.submit(answer, link)
    assert plc.run_unit().serial == "made-up"


def test_the_plc_shows_patterns_and_sees_the_camera_armed(link, plc, cycle):
    events, fired = [], threading.Semaphore(0)
    plc.on_pattern = events.append
    plc.on_armed = lambda: (events.append("armed"), fired.release())

    def shoot():
        for number in (1, 2):
            link.show("gray", number, link.check)
            link.show_armed(True)
            assert fired.acquire(timeout=120)
            link.show_armed(False)

    cycle.submit(answer, link, during=shoot)
    assert plc.run_unit("A").ok
    assert events == [1, "armed", 2, "armed"]


def test_a_pattern_that_is_not_shown_times_out(clock):
    rig = Rig(plc_port=0, pattern_timeout_s=0.05)
    with PlcLink(rig, clock) as link, SimulatedPlc(link.port) as plc:
        with pytest.raises(InspectorError, match=r"the PLC did not show white within 0\.05 s"):
            link.show("white", 1, unguarded)
        assert plc.status().pattern_request == 0


@pytest.mark.parametrize("callback", ["on_pattern", "on_result"])
def test_a_dropped_plc_costs_one_unit(link, plc, cycle, clock, callback):
    def show():
        with suppress(InspectorError):
            link.show("white", 1, unguarded)

    plc.on_pattern = lambda _: None
    setattr(plc, callback, lambda _: plc.drop())
    answered = cycle.submit(answer, link, during=show)
    assert plc.run_unit("A").verdict == "DROPPED"
    clock.now += 3
    assert str(answered.exception()) == "the PLC's heartbeat stopped"
    assert not link.connected

    plc.on_result = None
    plc.reconnect()
    status = plc.status()
    assert (link.connected, status.unit, status.result, status.ok) == (True, 1, ERROR, 0)
    cycle.submit(answer, link)
    assert plc.run_unit("B") == ("PASS", True, 2, "B")


def test_a_guard_ends_the_wait_for_a_unit(link, plc):
    def stop():
        assert plc.status().ready
        raise InspectorError("stopped")

    with pytest.raises(InspectorError, match="stopped"):
        link.next_request(stop)
    assert not plc.status().ready


def test_closing_the_link_ends_its_waits(link, plc, cycle):
    answered = cycle.submit(answer, link)
    plc.on_result = lambda _: link.close()
    assert plc.run_unit("A").verdict == "DROPPED"
    assert str(answered.exception()) == "the link to the PLC is closed"
    with pytest.raises(InspectorError, match="closed"):
        link.next_request(unguarded)


def test_one_request_can_acknowledge_and_read_the_result_cleared(link, plc, client, cycle):
    def exchange(registers):
        return Status.of(
            client.readwrite_registers(
                write_address=TRIGGER,
                values=registers,
                read_address=STATION,
                read_count=BLOCK_LENGTH,
                device_id=255,
            ).registers
        )

    answered = cycle.submit(answer, link)
    plc.wait_for(lambda status: status.ready)
    assert exchange(trigger_registers(9, "A")).unit == 9
    plc.wait_for(lambda status: status.ok)
    status = exchange([0, 9])
    assert (status.result, status.ok, answered.result()) == (0, 0, Request("A"))


def test_the_plcs_block_reads_back(client):
    assert client.write_register(3, 7).registers == [7]
    assert client.read_holding_registers(0, count=BLOCK_LENGTH).registers == [0, 0, 0, 7] + [0] * 44


def test_requests_outside_the_map_are_refused_and_change_nothing(client):
    answers = [
        client.write_register(STATION + 6, 1),
        client.write_registers(STATION, [1] * BLOCK_LENGTH),
        client.readwrite_registers(read_count=1, write_address=STATION + 6, values=[1]),
        client.write_registers(0, [1] * (BLOCK_LENGTH + 1)),
        client.read_holding_registers(STATION, count=BLOCK_LENGTH + 1),
        client.write_coil(TRIGGER, True),
        client.read_input_registers(STATION),
        client.mask_write_register(address=TRIGGER, and_mask=0, or_mask=1),
    ]
    assert [answer.exception_code for answer in answers] == [2] * 5 + [1] * 3
    for block in (0, STATION):
        assert not any(client.read_holding_registers(block, count=BLOCK_LENGTH).registers)


def test_leaving_frees_the_thread_the_port_and_the_connections():
    threads = set(threading.enumerate())
    with socket.socket() as peer:
        peer.settimeout(120)
        with PlcLink(RIG) as link:
            peer.connect(("127.0.0.1", link.port))
            peer.sendall(bytes.fromhex("0001 0000 0006 01 03 0065 0001"))
            assert peer.recv(64) == bytes.fromhex("0001 0000 0005 01 03 02 0000")
        assert peer.recv(64) == b""
    assert set(threading.enumerate()) <= threads
    with PlcLink(Rig(plc_port=link.port)) as again:
        assert again.port == link.port


def test_a_connection_made_just_before_leaving_is_closed_too():
    for _ in range(40):
        with socket.socket() as peer:
            peer.settimeout(120)
            with PlcLink(RIG) as link:
                peer.connect(("127.0.0.1", link.port))
            with suppress(ConnectionResetError):
                assert peer.recv(1) == b""


def test_a_port_in_use_is_named(link):
    with pytest.raises(InspectorError, match=f"port {link.port}: another program is using"):
        PlcLink(Rig(plc_port=link.port)).__enter__()


def test_an_address_of_another_computer_is_named(monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EADDRNOTAVAIL, "Cannot assign requested address")

    monkeypatch.setattr(socket, "create_server", refuse)
    with pytest.raises(InspectorError, match="not one of this computer's"):
        PlcLink(RIG).__enter__()


def test_pymodbus_prints_nothing():
    # In a process of its own, since pytest's log handler would hide the printing.
    script = "import inspector.devices.plc.link, pymodbus.logging as log; log.Log.error('noise')"
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (run.returncode, run.stdout, run.stderr) == (0, "", "")
