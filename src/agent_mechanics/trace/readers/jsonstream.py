"""Reads JSON values one after another, however they are laid out, and steps over damage.

JSON Lines, pretty-printed records and a single document are all the same to it.
"""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TextIO

from agent_mechanics.errors import InputError
from agent_mechanics.trace.excerpts import TOO_DEEP

_CHUNK = 1 << 16
_LONG = 1 << 22  # Text of this length is worth letting go before its value is read.
# The decoder's own scanner, which spares `raw_decode`'s wrapper on every record.
_scan: Callable[[str, int], tuple[Any, int]] = vars(json.JSONDecoder())["scan_once"]
_BETWEEN = re.compile(r"(?:[\s,\ufeff\x1a]++|```[a-z]*+|(?:#|//) [^\n]*+)*+")
_SCALAR_LINE = re.compile(r'(?:null|true|false|-?[\d.]+|"[^"\n]*")[ \t]*(?=\n|\Z)')
_OPENING_KEY = re.compile(r'\{\s*"[^"\n]{1,40}"')
_KEY = re.compile(r'[\s,]*"([^"\\\n]*)"\s*:\s*')
_RECORD_ON_NEW_LINE = re.compile(r"\n(?=[{\[])")
# Documents whose long arrays are worth reading up to the damage, and past it.
_LISTS = ("messages", "resourceSpans", "scopeSpans", "spans")
_DOCUMENT_START = re.compile(r'\{\s*"(?:info|resourceSpans)"|\{[^{\[]*"messages"\s*:\s*\[')


class Torn(NamedTuple):
    """Stands in for text that is not valid JSON."""

    line: int


class JsonStream:
    """Yields (line number, value or Torn)."""

    def __init__(self, source: TextIO, on_read: Callable[[], None] = lambda: None) -> None:
        self._source = source
        self._on_read = on_read
        self._text = ""
        self._at = 0
        self._line = 1
        self._torn_line = 0
        self._values = 0

    def __iter__(self) -> Iterator[tuple[int, Any]]:
        try:
            while self._skip_between():
                if len(self._text) < _LONG:
                    yield from self._whole_lines()
                if self._at < len(self._text) and self._skip_between():
                    yield from self._one_value()
        except RecursionError:
            raise InputError(f"line {self._line}: {TOO_DEEP}") from None

    def _whole_lines(self) -> Iterator[tuple[int, Any]]:
        """The fast path: one object on each line."""
        text, at = self._text, self._at
        find = text.find
        try:
            while text[at] == "{":
                value, end = _scan(text, at)
                if find("\n", at) != end:
                    break
                yield self._line, value
                self._line += 1
                self._values += 1
                at = end + 1
        except (StopIteration, ValueError, IndexError):
            pass
        self._at = at

    def _one_value(self) -> Iterator[tuple[int, Any]]:
        line = self._line
        if self._text[self._at] not in "{[":
            if scalar := _SCALAR_LINE.match(self._text, self._at):
                self._move(scalar.end())
            else:
                yield from self._step_over_damage()
            return
        while True:
            try:
                value, end = _scan(self._text, self._at)
                break
            except (StopIteration, ValueError) as error:
                stopped = _where(error, self._at)
            unfinished = _end(_BETWEEN, self._text, stopped) == len(self._text)
            if not (unfinished and self._read_more()):
                yield from self._salvage_document() or self._step_over_damage()
                return
        self._move(end)
        if end >= _LONG:
            self._text, self._at = self._text[end:], 0
        self._values += 1
        yield line, value

    def _skip_between(self) -> bool:
        """Moves to the next value. False at the end of the file."""
        while True:
            self._move(_end(_BETWEEN, self._text, self._at))
            if self._at < len(self._text):
                return True
            if not self._read_more():
                return False

    def _read_more(self) -> bool:
        """Reads to the end of a line, and at least doubles what is held, which keeps it linear."""
        held = self._text[self._at :]
        more = self._source.read(max(_CHUNK, 3 * len(held)))
        if not more:
            return False
        self._text, self._at = "".join((held, more, self._source.readline())), 0
        self._on_read()
        return True

    def _move(self, to: int) -> None:
        self._line += self._text.count("\n", self._at, to)
        self._at = to

    def _step_over_damage(self) -> Iterator[tuple[int, Any]]:
        text, start = self._text, self._at
        if self._line != self._torn_line:
            self._torn_line = self._line
            yield self._line, Torn(self._line)
        line_end = text.find("\n", start)
        line_end = len(text) if line_end < 0 else line_end
        if text[start:line_end].strip() != "{":
            self._move(_glued_record(text, start, line_end) or line_end)
            return
        # A pretty-printed record: the next one starts in the first column.
        while not (following := _RECORD_ON_NEW_LINE.search(self._text, self._at)):
            self._move(max(self._at, len(self._text) - 1))
            if not self._read_more():
                self._move(len(self._text))
                return
        self._move(following.end())

    def _salvage_document(self) -> list[tuple[int, Any]]:
        """What can be kept of a damaged message list, trajectory or trace that fills the file."""
        text, at = self._text, self._at
        pretty_list = '\n  "messages": [' in text and not _RECORD_ON_NEW_LINE.search(text, at)
        if self._values or not (text[at] == "[" or _DOCUMENT_START.match(text, at) or pretty_list):
            return []
        if text[at] == "{" and _RECORD_ON_NEW_LINE.search(text, at):
            return []
        self._text = text = text[at:] + self._source.read()
        salvage = _Salvage(text)
        value = salvage.read(0)
        found, self._at = [(self._line, value)], 0
        for position in salvage.damaged:
            self._move(min(position, len(text.rstrip())))
            found.append((self._line, Torn(self._line)))
        self._move(len(text))
        self._text, self._at = "", 0
        return found


class _Salvage:
    """Reads a damaged document, dropping only the list items that the damage touches."""

    MOST_DAMAGE = 20

    def __init__(self, text: str) -> None:
        self.text = text
        self.damaged: list[int] = []

    def read(self, at: int) -> Any:
        return self._items(at + 1) if self.text[at] == "[" else self._fields(at + 1)

    def _fields(self, at: int) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        while key := _KEY.match(self.text, at):
            try:
                fields[key[1]], at = _scan(self.text, key.end())
            except (StopIteration, ValueError) as error:
                if key[1] in _LISTS and self.text.startswith("[", key.end()):
                    fields[key[1]] = self._items(key.end() + 1, spans=key[1].endswith("Spans"))
                    return fields
                at = _where(error, at)
                break
        self.damaged.append(at)
        return fields

    def _items(self, at: int, spans: bool = False) -> list[Any]:
        items: list[Any] = []
        text, before = self.text, len(self.damaged)
        while (at := _end(_BETWEEN, text, at)) < len(text) and text[at] != "]":
            try:
                item, at = _scan(text, at)
                items.append(item)
            except (StopIteration, ValueError) as error:
                if spans and text[at] == "{":
                    return [*items, self._fields(at + 1)]
                self.damaged.append(_where(error, at))
                indent = text[text.rfind("\n", 0, at) + 1 : at]
                at = -1 if indent.strip() else text.find(f"\n{indent}{{", at)
                if at < 0 or len(self.damaged) >= self.MOST_DAMAGE:
                    return items
        if len(self.damaged) == before:
            self.damaged.append(at)
        return items


def _glued_record(text: str, start: int, line_end: int) -> int | None:
    """Where a whole record starts on a torn line, as when a writer appends after a crash."""
    openings = (_OPENING_KEY.match(text, at) for at in (start, line_end + 1, 0))
    for opening in {found[0] for found in openings if found}:
        at = start
        for _ in range(50):
            if (at := text.find(opening, at + 1, line_end)) < 0:
                break
            try:
                value, end = _scan(text[at:line_end], 0)
            except (StopIteration, ValueError):
                continue
            if len(value) > 2 and not text[at + end : line_end].strip():
                return at
    return None


def _where(error: Exception, otherwise: int) -> int:
    if isinstance(error, StopIteration):
        return int(error.value)
    return error.pos if isinstance(error, json.JSONDecodeError) else otherwise


def _end(pattern: re.Pattern[str], text: str, at: int) -> int:
    match = pattern.match(text, at)
    return match.end() if match else at
