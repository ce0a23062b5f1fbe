"""Translating finished English sentences, by finding the templates that they were made from.

A template's translation says what each placeholder holds:

    {0}    a name, a path or anything else that is left as it is
    {0:n}  a number
    {0:t}  more of the station's text, which is translated in turn
    {0:w}  the station's terms, such as a defect's kind, all of which must be known

A term that stands alone is translated nowhere else in a sentence, since it may be a name.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from string import Formatter
from typing import NamedTuple, Self

JOINTS = ("\n", "; ", ", and ", ", ", " and ", " ")
_JOINT = re.compile(r"(\n|; |, and |, | and |(?<=\.) )")
_NUMBER = re.compile(r"[-+]?\d[\d.,e+-]*%?( × [\d.]+)?")
_MOST_CLAUSES = 8  # In one template, unless it is the whole text
_MOST_PLACES = 4  # At which a placeholder is tried to end
_DEEPEST, _MOST_STEPS, _LONGEST = 6, 20_000, 4_000


class _TooHardError(Exception):
    pass


class _Reading(NamedTuple):
    letters: int  # Of the English that it accounts for
    text: str
    strays: int = 0  # Characters that lie in no template, and one for each template


@dataclass(frozen=True)
class Template:
    pieces: tuple[str, ...]  # Before, between and after the placeholders
    kinds: tuple[str, ...]
    letters: int
    translation: str

    @classmethod
    def of(cls, source: str, translation: str) -> Self:
        pieces = [""]
        for literal, field, _, _ in Formatter().parse(source):
            pieces[-1] += literal
            pieces += [""] * (field is not None)
        marks = {field: mark or "" for _, field, mark, _ in Formatter().parse(translation)}
        kinds = tuple(marks[str(place)] for place in range(len(pieces) - 1))
        letters = sum(map(str.isalpha, "".join(pieces)))
        return cls(tuple(pieces), kinds, letters, re.sub(r":[ntw]}", "}", translation))


class Phrasebook:
    def __init__(self, translations: Mapping[str, str]) -> None:
        joints = {joint: f"{{0}}{joint}{{1}}" for joint in JOINTS}
        self.joints = {joint: translations.get(one, one) for joint, one in joints.items()}
        self.terms = {term: new for term, new in translations.items() if " " not in term}
        sources = [one for one in translations if " " in one and one not in joints.values()]
        templates = (Template.of(source, translations[source]) for source in sources)
        self.templates = sorted(templates, key=lambda one: -len("".join(one.pieces)))

    def translate(self, text: str) -> str:
        """What no template fits stays as it is, as does what is left when the steps run out."""
        if text in self.terms:
            return self.terms[text]
        head, rest = text[:_LONGEST], text[_LONGEST:]
        with suppress(_TooHardError):
            return _Reader(self, head).read(head, 0).text + rest
        # A long list takes far fewer steps when no template may span its items.
        reader, items = _Reader(self, head), re.split("(\n|; )", head)
        with suppress(_TooHardError):
            for place in range(0, len(items), 2):
                items[place] = reader.read(items[place], 0).text
        return "".join(items) + rest


class _Reader:
    """Finds the reading of one text that accounts for the most letters."""

    def __init__(self, book: Phrasebook, text: str) -> None:
        self._book, self._steps = book, 0
        self._templates = [t for t in book.templates if all(piece in text for piece in t.pieces)]
        self._sentences: dict[str, _Reading] = {}

    def read(self, text: str, depth: int) -> _Reading:
        parts = _JOINT.split(text)
        best: dict[int, _Reading] = {}  # Of the parts up to each clause. Joints lie between them
        for last in range(0, len(parts), 2):
            readings = []
            for first in range(max(0, last - 2 * _MOST_CLAUSES), last + 1, 2):
                new = self._sentence("".join(parts[first : last + 1]), depth)
                readings.append(
                    self._join(best[first - 2], parts[first - 1], new) if first else new
                )
            best[last] = _fullest(readings)
        return _fullest([self._sentence(text, depth), best[len(parts) - 1]])

    def _step(self) -> None:
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise _TooHardError

    def _join(self, left: _Reading, joint: str, right: _Reading) -> _Reading:
        strays = left.strays + right.strays
        if left.letters and right.letters:
            text = self._book.joints[joint].format(left.text, right.text)
        else:  # The joint may lie within a name.
            text, strays = left.text + joint + right.text, strays + len(joint)
        return _Reading(left.letters + right.letters, text, strays)

    def _sentence(self, text: str, depth: int) -> _Reading:
        self._step()
        if text not in self._sentences:
            readings = [_Reading(0, text, len(text))]
            for template in self._templates if depth < _DEEPEST else ():
                self._step()
                if text.startswith(template.pieces[0]) and text.endswith(template.pieces[-1]):
                    readings += self._fit(template, text, depth + 1)
            self._sentences[text] = _fullest(readings)
        return self._sentences[text]

    def _fit(self, template: Template, text: str, depth: int) -> Iterator[_Reading]:
        rest = text[len(template.pieces[0]) :]
        for values in self._cuts(rest, template.pieces[1:], template.kinds):
            held = (self._value(v, k, depth) for v, k in zip(values, template.kinds, strict=True))
            if len(known := [one for one in held if one]) == len(values):
                letters = template.letters + sum(one.letters for one in known)
                translation = template.translation.format(*(one.text for one in known))
                if letters:
                    yield _Reading(letters, translation, 1 + sum(one.strays for one in known))

    def _cuts(self, text: str, pieces: Sequence[str], kinds: Sequence[str]) -> Iterator[list[str]]:
        """The ways in which the text is values, each followed by its piece."""
        if not pieces:
            yield from [] if text else [[]]
            return
        end = -1
        for _ in range(_MOST_PLACES if pieces[1:] else 1):
            end = text.find(pieces[0], end + 1) if pieces[1:] else text.rfind(pieces[0])
            self._step()
            if end < 0:
                return
            if kinds[0] != "n" or _NUMBER.fullmatch(text[:end]):
                later = self._cuts(text[end + len(pieces[0]) :], pieces[1:], kinds[1:])
                yield from ([text[:end], *values] for values in later)

    def _value(self, text: str, kind: str, depth: int) -> _Reading | None:
        if kind == "t":
            # A sentence within another has lost its full stop.
            whole = self._sentence(f"{text}.", depth)
            inner = whole._replace(text=whole.text.rstrip(".。"))
            return _fullest([self.read(text, depth), inner])
        if kind != "w":
            return _Reading(0, text)
        terms = None
        for term in text.split(", "):
            known = self._book.terms.get(term)
            new = _Reading(len(term), known) if known else self._sentence(term, depth)
            if not new.letters:
                return None
            terms = self._join(terms, ", ", new) if terms else new
        return terms


def _fullest(readings: Sequence[_Reading]) -> _Reading:
    """Of equals, the one that keeps names whole."""
    return max(readings, key=lambda reading: (reading.letters, -reading.strays))
