"""Reads the files of one incident into one list of events, recognising each file's format."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from pathlib import Path
from typing import Any

from agent_mechanics.errors import InputError
from agent_mechanics.trace.events import Event
from agent_mechanics.trace.excerpts import TOO_DEEP
from agent_mechanics.trace.readers.databases import read_database
from agent_mechanics.trace.readers.formats import SUPPORTED, recognise
from agent_mechanics.trace.readers.jsonstream import JsonStream, Torn
from agent_mechanics.trace.readers.openclaw import Decompress
from agent_mechanics.trace.readers.reader import SHAPE_ERRORS, Reader
from agent_mechanics.trace.readers.recorder import Recorder
from agent_mechanics.trace.readers.sources import (
    HEAD_BYTES,
    MAX_BYTES,
    SQLITE_COMPANIONS,
    SQLITE_MAGIC,
    TOO_LARGE,
    NotATranscript,
    as_text,
    transcripts_in,
)

Progress = Callable[[float], None]


@dataclass
class Incident:
    files: list[tuple[str, str]]  # (name, format)
    events: list[Event]
    notes: list[str]
    secrets: list[str]


def read_incident(
    paths: Sequence[Path],
    session: str | None = None,
    decompress: Decompress | None = None,
    progress: Progress = lambda fraction: None,
) -> Incident:
    """A folder stands for the transcripts in it. `session` picks one session of a database."""
    return _IncidentReader(session, decompress, progress).read(paths)


class _IncidentReader:
    def __init__(
        self, session: str | None, decompress: Decompress | None, progress: Progress
    ) -> None:
        self.session, self.decompress, self.progress = session, decompress, progress
        self.out = Recorder()
        self.readers: dict[type[Reader], Reader] = {}
        self.files: list[tuple[str, str]] = []
        self.starts = [0]  # the index of each file's first event
        self.has_database = False
        self.bytes_read, self.bytes_in_all = 0, 1

    def read(self, paths: Sequence[Path]) -> Incident:
        out, name = self.out, ""
        try:
            listed = self._list(paths)
            for path, size in listed.items():
                name = path.name
                self._read_or_pass_over(path, is_required=path in paths, label=len(listed) > 1)
                self.bytes_read += size
            out.line = None
            for reader in self.readers.values():
                name = ", ".join(file for file, found in self.files if found == reader.format)
                reader.finish()
        except OSError as error:
            raise InputError(f"{error.filename or name}: {error.strerror or error}") from error
        except RecursionError:
            raise InputError(f"{name}: {TOO_DEEP}") from None
        except InputError as error:
            advice = f". {SUPPORTED}" if isinstance(error, NotATranscript) else ""
            raise InputError(f"{name}: {error}{advice}" if name else str(error)) from error
        if not self.files:
            raise InputError(f"{', '.join(map(str, paths))}: no transcript is there. {SUPPORTED}")
        if self.session and not self.has_database:
            raise InputError("a session can be chosen only in a Hermes or OpenClaw database")
        out.scan()
        if out.unread:
            first = ", ".join(out.unread[:5])
            out.note(f"Skipped {len(out.unread)} record(s) of an unexpected shape: {first}.")
        return Incident(self.files, self._in_time_order(), out.notes, list(out.secrets))

    def _list(self, paths: Sequence[Path]) -> dict[Path, int]:
        files = chain.from_iterable(transcripts_in(p) if p.is_dir() else [p] for p in paths)
        unique = {path.resolve(): path for path in files}.values()
        companions = {f"{p.absolute()}{suffix}" for p in unique for suffix in SQLITE_COMPANIONS}
        sizes = {p: p.stat().st_size for p in unique if str(p.absolute()) not in companions}
        for path, size in sizes.items():
            if size > MAX_BYTES:
                raise InputError(f"{path.name}: {TOO_LARGE}")
        self.bytes_in_all = sum(sizes.values()) or 1
        return sizes

    def _read_or_pass_over(self, path: Path, is_required: bool, label: bool) -> None:
        out = self.out
        out.time = out.line = None
        try:
            self.files.append((path.name, self._read_file(path)))
        except NotATranscript as error:
            if is_required:
                raise
            out.note(f"Passed over {path.name}: {error}.")
        if label:
            for event in out.events[self.starts[-1] :]:
                event.data["file"] = path.name
        self.starts.append(len(out.events))

    def _read_file(self, path: Path) -> str:
        with path.open("rb") as file:
            head = file.read(HEAD_BYTES)
            if head.startswith(SQLITE_MAGIC):
                found = read_database(path, self.out, self.session, self.decompress)
                self.has_database = True
                return found
            file.seek(0)

            def report() -> None:
                self.progress((self.bytes_read + file.tell()) / self.bytes_in_all)

            with as_text(file, head) as text:
                return self._read_values(iter(JsonStream(text, report)))

    def _read_values(self, values: Iterator[tuple[int, Any]]) -> str:
        kind, looked_at = recognise(values)
        reader = self.readers.setdefault(kind, kind(self.out))
        reader.start_file()
        out, read = self.out, reader.read
        for line, value in chain(looked_at, values):
            out.line = line
            if isinstance(value, dict):
                try:
                    read(value)
                except SHAPE_ERRORS:
                    out.skipped(f"line {line}")
            elif isinstance(value, Torn):
                out.damage(f"Line {line}", "is torn: it is not valid JSON.")
            else:
                self._read_list(reader, value)
        reader.end_file()
        return reader.format

    def _read_list(self, reader: Reader, items: list[Any]) -> None:
        self.out.line = None
        for number, record in enumerate(reader.records_in(items), start=1):
            try:
                reader.read(record)
            except SHAPE_ERRORS:
                self.out.skipped(f"item {number}")

    def _in_time_order(self) -> list[Event]:
        """Interleaves files and sessions by their clocks, keeping each one's own order."""
        events = self.out.events
        if len(self.files) == 1 and not self.has_database:
            return events
        runs: list[list[Event]] = []
        for start, end in pairwise([*self.starts, len(events)]):
            by_actor: dict[str, list[Event]] = {}
            for event in events[start:end]:
                by_actor.setdefault(event.actor if self.has_database else "", []).append(event)
            runs += by_actor.values()
        if all(_first_time(run) is not None for run in runs):
            events = [event for _, event in heapq.merge(*map(_timed, runs), key=lambda t: t[0])]
            for seq, event in enumerate(events, start=1):
                event.seq = seq
        return events


def _first_time(events: Iterable[Event]) -> float | None:
    return next((event.time for event in events if event.time is not None), None)


def _timed(events: list[Event]) -> Iterator[tuple[float, Event]]:
    latest = _first_time(events) or 0.0
    for event in events:
        latest = max(latest, event.time or 0.0)
        yield latest, event
