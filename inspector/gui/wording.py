"""The station's own words, in the window's language."""

from collections.abc import Callable
from datetime import datetime
from functools import lru_cache

from inspector.domain.defects import UNKNOWN, Defect
from inspector.domain.results import Verdict
from inspector.gui.phrasebook import Phrasebook

SIGNS = {Verdict.PASS: "✓", Verdict.REVIEW: "?", Verdict.FAIL: "✕", Verdict.ERROR: "!"}

_translate: Callable[[str], str] = str  # One for the process, as Qt's translators are


def use_phrasebook(book: Phrasebook | None) -> None:
    global _translate
    _translate = lru_cache(maxsize=2048)(book.translate) if book else str


def said(text: str) -> str:
    """A reason, note, stage or error that came from below the window. Never a bare name."""
    return _translate(text)


def defect_text(defect: Defect, description: str) -> str:
    """Under its taught kind, if the product has any. That is the engineer's word, so it stays."""
    if defect.shape is None:
        return said(description)
    kind = said(UNKNOWN) if defect.kind == UNKNOWN else f"{defect.kind} · {defect.confidence:.0%}"
    return f"{kind}\n{said(description)}"


def time_text(time: datetime, *, seconds: bool = False) -> str:
    """In the desktop's time zone."""
    return time.astimezone().strftime("%Y-%m-%d %H:%M:%S" if seconds else "%Y-%m-%d %H:%M")


def verdict_text(verdict: Verdict | str) -> str:
    """With its sign, so that it can be read without colour."""
    return f"{SIGNS[Verdict(verdict)]} {said(verdict)}"


def shortened(text: str, longest: int) -> str:
    return text[:longest] + "…" * (len(text) > longest)
