"""The Chinese translation: its files, the station's sentences and the window."""
# ruff: noqa: RUF001

import ast
import re
from string import Formatter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QCoreApplication, QLocale
from PySide6.QtWidgets import QAbstractButton, QLabel

from inspector.devices.simulation.faults import FAULTS
from inspector.devices.simulation.flaws import DEFECTS, Flaw
from inspector.devices.simulator import simulate_unit
from inspector.domain.errors import InspectorError
from inspector.domain.layout import Layout
from inspector.domain.results import Verdict
from inspector.grading.acceptance import judge
from inspector.gui.language import SAID, phrasebook_of, read_translations, use_language
from inspector.gui.navigation import PAGES
from inspector.gui.phrasebook import JOINTS
from inspector.gui.wording import said
from inspector.station.settings import describe_changes
from inspector.workspace.rig_file import read_rig
from scripts import translations
from tests.desks import visit
from tests.pictures import SMALL
from tests.test_acceptance import SAMPLE, defect

TRANSLATIONS = read_translations(translations.TS)
BOOK = phrasebook_of(TRANSLATIONS)
TECHNICAL = {"mm", "px", "dB", "PLC", "CADIC", "GenICam", "GenTL", "CSV", "HTML", "Inspector"}
NAMES = ("dark", "good", "line", "spot", "FAIL", "too dark", "a, b; c: d", "{0}", "/mask/zone A")


def english_in(text, *names):
    for name in sorted(map(str, names), key=len, reverse=True):
        text = text.replace(name, "")
    return set(re.findall("[A-Za-z]{2,}", text)) - TECHNICAL


def check_translated(text, *names):
    translated = BOOK.translate(text)
    assert not english_in(translated, *names), (text, translated)
    assert sorted(re.findall(r"\d+", translated)) == sorted(re.findall(r"\d+", text))


def placeholders(text):
    return sorted((name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None)


@pytest.fixture(scope="module")
def window_texts():
    return translations.window_texts()


@pytest.fixture
def chinese(qapp):
    use_language("zh_CN")
    yield
    use_language("en")


def test_every_text_in_the_source_is_translated_and_no_other(window_texts):
    """`python scripts/translations.py` mends this, and lists what is left to translate."""
    translated = {key for key, new in TRANSLATIONS.items() if new}
    assert translated == window_texts | translations.station_texts()


def test_the_compiled_file_is_in_step(chinese):
    assert {key: QCoreApplication.translate(*key) for key in TRANSLATIONS} == TRANSLATIONS


def test_placeholders_agree():
    for (context, source), new in TRANSLATIONS.items():
        unmarked = re.sub(":[ntw]}", "}", new) if context == SAID else new
        assert placeholders(unmarked) == placeholders(source), source


def test_each_text_is_filed_under_the_class_that_asks_for_it(window_texts):
    asked = {
        (home.name, getattr(call.args[0], "value", None))
        for file in (translations.PACKAGE / "gui").rglob("*.py")
        for home in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(home, ast.ClassDef)
        for call in ast.walk(home)
        if isinstance(call, ast.Call) and getattr(call.func, "attr", "") == "tr"
    }
    assert asked - window_texts == {("Navigation", None)}  # Its titles are marked in PAGES


def test_each_template_is_found_in_its_own_sentence():
    for template in BOOK.templates:
        examples = {"": "名", "n": "7", "t": "the panel is upside down", "w": "spot"}
        values = [examples[kind] for kind in template.kinds]
        text = "".join(p + v for p, v in zip(template.pieces, [*values, ""], strict=True))
        assert english_in(BOOK.translate(text)) <= english_in(template.translation), text


def test_the_reasons_for_flaws_and_faults(line_station):
    units = [simulate_unit("S", (9, n), Flaw(kind), look=SMALL) for n, kind in enumerate(DEFECTS)]
    units += [simulate_unit("S", (9, 0), fault=fault, look=SMALL) for fault in FAULTS]
    reasons = [line_station.inspect("panel", one.unit).reason for one in units]
    assert sum(map(bool, reasons)) >= len(units) - 3
    for reason in reasons:
        check_translated(reason, "panel", *SMALL.levels)


def test_the_reason_for_a_part(station, images):
    result = station.inspect("washer", images / "test" / "bad" / "200.png")
    assert result.verdict is Verdict.FAIL
    check_translated(result.reason, "washer")


@pytest.mark.parametrize(
    "defects",
    [
        [defect("spot", 0.3)] * 5,
        [defect("spot", 0.45)] * 2,
        [defect("bubble", 0.45)],
        [defect("line", 5, 0.6)],
        [defect("ghost", 9, 4, exact=False)],
    ],
)
def test_the_objections_of_a_table(defects):
    judged = judge(defects, SAMPLE, {"white"})
    assert all(one.objection for one in judged)
    check_translated("; ".join(one.describe() for one in judged), "white")


def test_teaching_reports_and_the_audit_log(station, line_station, images):
    report = station.teach("washer", images / "more washers")
    panel = line_station.workspace.active_version().manifest.products["panel"]
    edited = panel.changed(layout=Layout(mm_per_pixel=0.3, table=SAMPLE))
    (entry,) = station.workspace.database.audit.latest(1, "")
    texts = [*report.notes(), *edited.describe(), entry.action, entry.detail]
    names = (images / "more washers", ".png", "washer", "panel", panel.pattern, *SMALL.levels)
    for text in (*texts, f"settings of panel: {describe_changes(panel, edited)}"):
        check_translated(text, *names)


def test_a_sentence_within_another_is_translated_too(tmp_path):
    (tmp_path / "station.toml").write_text("driver = 'plc'")
    with pytest.raises(InspectorError, match="its link is on") as refusal:
        read_rig(tmp_path)
    check_translated(str(refusal.value), tmp_path / "station.toml")


def test_an_error_keeps_its_path(station, tmp_path):
    with pytest.raises(InspectorError) as refusal:
        station.teach("washer", folder := tmp_path / "the camera, dark; line")
    assert BOOK.translate(str(refusal.value)) == f"文件夹 {folder} 不存在。"


@pytest.mark.parametrize(
    "fault",
    [
        "GenICam camera 42 sent an incomplete frame: check the cable, the packet size and the "
        "bandwidth.",
        "GenICam camera 42 crashed: its process ended with code 3.",
        "GenICam camera 42 lost its connection.",
        "PASS was not taken, since the PLC's heartbeat stopped",
        "not stored: 1.db cannot be used: database is locked.; level 3 is missing",
        "the pattern driver could not show 3: it gave no reason",
        "No frames of the unit reached the hot folder /1 in 2.5 s.",
    ],
)
def test_device_faults(fault):
    check_translated(fault, "1.db")


@pytest.mark.parametrize("name", NAMES)
def test_names_are_never_altered(name):
    sentences = {
        f"level {name} is missing": f"缺少灰阶 {name}",
        f"the frame as a whole does not look like {name}": f"整幅图像与 {name} 不符",
        f"{name}: the panel is upside down": f"{name}：面板放反了",
        f"{name}: {name}": f"{name}: {name}",
        f"spot 3 px, zone A, {name}, at x 1, y 2": f"点缺陷 3 px，A 区，{name}，位置 x 1，y 2",
    }
    assert {sentence: BOOK.translate(sentence) for sentence in sentences} == sentences


@settings(deadline=None, max_examples=60)
@given(st.lists(st.sampled_from([*NAMES, *JOINTS, ": ", ".", "}", "未知", "7"])))
def test_text_that_fits_no_template_is_unchanged(words):
    text = "?" + "".join(words)
    assert BOOK.translate(text) == text


@pytest.mark.parametrize("unit", ["1: ", "1, ", "defect, 1, ", "within limits, but 1 ", "1.\n"])
def test_a_hostile_text_takes_bounded_work_and_loses_nothing(unit):
    text = unit * 50_000
    assert BOOK.translate(text).count("1") == 50_000


def test_each_item_of_a_long_list_keeps_its_own_numbers():
    notes = [f"{count} good images of 垫圈 from /{count}" for count in range(60)]
    assert re.split("；|; ", BOOK.translate("; ".join(notes))) == list(map(BOOK.translate, notes))


def test_english_is_left_alone(qapp, monkeypatch):
    class Desktop(QLocale):
        def uiLanguages(self):  # noqa: N802
            return ["en-GB", "zh-CN"]

    use_language("zh_CN")
    monkeypatch.setattr("inspector.gui.language.QLocale.system", Desktop)
    use_language(None)
    assert said("the panel is upside down") == "the panel is upside down"
    assert QCoreApplication.translate("Navigation", "History") == "History"


def test_the_window_opens_in_the_preferred_language(qtbot, open_desk, station, images):
    station.inspect("washer", images / "test" / "bad" / "200.png")
    station.workspace.database.set_preferences("engineer", language="zh_CN")
    desk = open_desk(station)
    for name in PAGES:
        visit(qtbot, desk, name)
    assert desk.navigation.buttons["history"].text() == "历史记录"
    shown = {one.text() for kind in (QLabel, QAbstractButton) for one in desk.findChildren(kind)}
    assert len(shown) > 150
    assert not shown & {source for (_, source), new in TRANSLATIONS.items() if new != source}
