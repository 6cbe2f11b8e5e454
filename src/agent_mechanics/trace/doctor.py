"""The doctor: reads the files of one incident, runs every check, and masks what it reports."""

import gc
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from agent_mechanics.trace.checks.check import Check
from agent_mechanics.trace.checks.registry import CHECKS
from agent_mechanics.trace.events import Kind
from agent_mechanics.trace.history import History
from agent_mechanics.trace.masking import Masker
from agent_mechanics.trace.readers.incident import Incident, Progress, read_incident
from agent_mechanics.trace.readers.openclaw import Decompress
from agent_mechanics.trace.verdict import Status, Verdict, held, unknown

REPORT_VERSION = 1
MOST_FINDINGS = 50
MOST_DOUBTS = 5
MOST_EVENTS = 200

# In the other formats a failed request leaves no trace, so finding none there proves nothing.
_FORMATS_WITH_ERRORS = {
    *("claude-code", "codex", "openclaw", "pi", "mini-swe-agent", "opentelemetry"),
    "agent-mechanics-events",
}


@dataclass
class Diagnosis:
    files: list[tuple[str, str]]  # (name, format)
    history: History
    verdicts: dict[str, list[Verdict]]  # by failure id; their messages are masked
    reading_notes: list[str]
    masker: Masker

    @property
    def findings(self) -> list[Verdict]:
        verdicts = (verdict for group in self.verdicts.values() for verdict in group)
        found = (verdict for verdict in verdicts if verdict.status is Status.VIOLATED)
        return sorted(found, key=lambda verdict: verdict.events[:1])

    @property
    def doubts(self) -> list[tuple[list[str], Verdict]]:
        """What is unknown or was skipped, each with the failures that it concerns."""
        failures: dict[Verdict, list[str]] = {}
        for failure, group in self.verdicts.items():
            for verdict in group:
                if verdict.status is Status.UNKNOWN:
                    failures.setdefault(verdict, []).append(failure)
        return [(ids, verdict) for verdict, ids in failures.items()]

    def status_of(self, failure: str) -> Status:
        found = {verdict.status for verdict in self.verdicts[failure]}
        return next(s for s in (Status.VIOLATED, Status.UNKNOWN, Status.HELD) if s in found)

    def to_json(self) -> dict[str, Any]:
        results = self.history.of(Kind.TOOL_RESULT)
        doubts = [
            f"{', '.join(failures)}: {verdict.message}{_pointer(verdict)}"
            for failures, verdict in self.doubts
        ]
        return {
            "version": REPORT_VERSION,
            "format": "+".join(dict.fromkeys(found for _, found in self.files)),
            "counts": {
                "tool_calls": len(self.history.steps),
                "tool_results": len(results),
                "errors": sum(result.data["is_error"] for result in results),
                "compactions": len(self.history.of(Kind.COMPACTION)),
            },
            "findings": [
                {"failure": found.failure, "message": found.message, "events": list(found.events)}
                for found in self.findings
            ],
            "notes": self.reading_notes + doubts,
            "checks": {failure: str(self.status_of(failure)) for failure in self.verdicts},
        }


def diagnose(
    paths: Sequence[Path],
    effects: Mapping[str, bool] | None = None,
    session: str | None = None,
    decompress: Decompress | None = None,
    progress: Progress = lambda fraction: None,
) -> Diagnosis:
    """`effects` says which tools have effects and which have none, overriding the guess."""
    with collector_paused():
        return examine(read_incident(paths, session, decompress, progress), effects)


def examine(incident: Incident, effects: Mapping[str, bool] | None = None) -> Diagnosis:
    history, masker = History(incident.events, effects), Masker(incident.secrets)
    has_errors = any(found in _FORMATS_WITH_ERRORS for _, found in incident.files)
    verdicts = {
        failure: [
            replace(verdict, message=masker.known(verdict.message), events=_cited(verdict))
            for verdict in _run(check, history, has_errors)
        ]
        for failure, check in CHECKS.items()
    }
    notes = list(incident.notes)
    if effects:
        used = {step.tool for step in history.steps}
        notes += [
            f"The marked tool {tool} is never called." for tool in effects if tool not in used
        ]
    return Diagnosis(incident.files, history, verdicts, [*map(masker.text, notes)], masker)


def _run(check: Check, history: History, has_errors: bool) -> list[Verdict]:
    kept: list[Verdict] = []
    seen: Counter[Status] = Counter()
    for verdict in check.examine(history):
        seen[verdict.status] += 1
        if seen[Status.VIOLATED] > MOST_FINDINGS:
            return [*kept, unknown(f"Only the first {MOST_FINDINGS} findings are listed.")]
        if verdict.status is Status.VIOLATED or seen[verdict.status] <= MOST_DOUBTS:
            kept.append(verdict)
    if (more := seen[Status.UNKNOWN] - MOST_DOUBTS) > 0:
        kept.append(unknown(f"{more} more such notes are left out."))
    if kept:
        return kept
    if check.needs_errors and not has_errors:
        return [unknown("Not checked: this format does not store failed requests.")]
    if not history.steps and not history.replies:
        return [unknown("Not checked: the file holds no reply and no tool call.")]
    return [held("Nothing found.")]


def _cited(verdict: Verdict) -> tuple[int, ...]:
    return tuple(sorted(set(verdict.events)))[:MOST_EVENTS]


def _pointer(verdict: Verdict) -> str:
    listed = ", ".join(map(str, verdict.events[:8])) + ", …" * (len(verdict.events) > 8)
    return f" (event{'s' * (len(verdict.events) > 1)} {listed})" if listed else ""


@contextmanager
def collector_paused() -> Iterator[None]:
    """Events hold no cycles, and collecting among a million new objects doubles the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
