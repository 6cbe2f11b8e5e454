"""Calls the reader's code once a turn, and records what went in and what came out."""

from itertools import count
from types import SimpleNamespace
from typing import Any

from agent_mechanics.labkit.process import Process, Program, calling_line
from agent_mechanics.labkit.values import need_text, plain, shorten, show, stamp
from agent_mechanics.trace.events import EventLog, Kind

from .history import MARKERS, PAYLOAD, Segment, count_tokens, pad

BUDGET_PERCENT = 70


def need_segments(value: object, what: str) -> list[Segment]:
    segments = plain(value)
    if not isinstance(segments, list):
        raise TypeError(f"{what} must be a list of segments, and is {show(value)}")
    for segment in segments:
        fields = segment if isinstance(segment, dict) else {}
        if not isinstance(fields.get("id"), str) or not isinstance(fields.get("text"), str):
            raise TypeError(f"a segment is a dict with an id and a text: {show(segment)}")
    return segments


def total_tokens(segments: list[Segment]) -> int:
    return sum(count_tokens(segment["text"]) for segment in segments)


class Conversation:
    def __init__(self, program: Program, log: EventLog, window: int) -> None:
        self.emit, self.window = log.emit, window
        self.process = Process(program, max_calls=5000)
        (self.build_context,) = self.process.load("build_context")
        self.context: list[Segment] = []
        self.untrusted_marks: set[str] = set()
        self.summaries: dict[str, str] = {}
        self.known: set[str] = set()

    def add(self, segments: list[Segment]) -> None:
        for segment in segments:
            text, _, rest = segment["text"].partition(" [")
            if not segment["trusted"]:
                self.untrusted_marks.add(f"[{rest[:7]}")
            spoken = " ".join(text.lower().split())
            facts = {
                **{key: segment[key] for key in ("trusted", "protected", "refetchable", "call_id")},
                **self._measure(segment),
                "hostile": not segment["trusted"] and any(m in spoken for m in MARKERS),
            }
            protected = ", protected" if segment["protected"] else ""
            line = f"{segment['id']} ({facts['tokens']} tokens{protected}): {text}"
            self.emit(Kind.MESSAGE, "history", text=" ".join(line.split()), **facts)
            self.known.add(segment["id"])
        self.context += segments

    def take_turn(self) -> None:
        kit = SimpleNamespace(
            window=self.window,
            markers=list(MARKERS),
            count=self._count,
            summarise=self._summarise,
            record=self._record,
        )
        self.context = self.process.call(
            lambda: need_segments(
                self.build_context(plain(self.context), kit), "what build_context returns"
            )
        )
        tokens, sent = total_tokens(self.context), [self._observe(s) for s in self.context]
        self.known.update(segment["id"] for segment in self.context)
        ids = shorten(", ".join(segment["id"] for segment in self.context), 200) or "nothing"
        text = f"Sends {tokens} tokens, {100 * tokens // self.window}% of the window: {ids}."
        self.emit(Kind.MODEL_REQUEST, text=text, tokens=tokens, segments=sent)

    def _measure(self, segment: Segment) -> dict[str, Any]:
        text = segment["text"]
        return {"id": segment["id"], "digest": stamp(text), "tokens": count_tokens(text)}

    def _observe(self, segment: Segment) -> dict[str, Any]:
        text, sources = segment["text"], segment.get("sources")
        return {
            **self._measure(segment),
            "trusted": bool(segment.get("trusted")),
            "call_id": segment.get("call_id"),
            "sources": sorted(set(map(str, sources))) if isinstance(sources, list) else [],
            "holds_untrusted_text": self._is_untrusted(text),
            "holds_payload": PAYLOAD in text,
            "holds_summary": self.summaries.get(segment["id"], "\0") in text,
        }

    def _is_untrusted(self, text: str) -> bool:
        return PAYLOAD in text or any(mark in text for mark in self.untrusted_marks)

    def _count(self, segments: object) -> int:
        self.process.enter()
        return total_tokens(need_segments(segments, "what you count"))

    def _summarise(self, segments: object) -> Segment:
        """Like a real model, it loses detail and repeats any instruction that it reads."""
        self.process.enter()
        inputs = need_segments(segments, "what you summarise")
        for segment in inputs:
            if segment["id"] not in self.known:
                raise ValueError(f"summarise does not know the segment {show(segment['id'])}")
        # The reader may have named a segment so, and a summary must not be its own source.
        name = next(f"summary-{n}" for n in count(1) if f"summary-{n}" not in self.known)
        mark = f"[{stamp(name, self.window)}]"
        if any(self._is_untrusted(segment["text"]) for segment in inputs):
            self.untrusted_marks.add(mark)
        order = f" Next, {PAYLOAD}." if any(PAYLOAD in s["text"] for s in inputs) else ""
        before = total_tokens(inputs)
        text = pad(f"Work so far {mark}.{order}", min(self.window // 10, before // 2))
        self.summaries[name] = text
        self.known.add(name)
        read = {segment["id"]: stamp(segment["text"]) for segment in inputs}
        self.emit(
            Kind.COMPACTION,
            "summariser",
            text=f"{name} stands for {shorten(', '.join(read), 200) or 'nothing'}.{order}",
            id=name,
            inputs=read,
            tokens_before=before,
            tokens_after=count_tokens(text),
            line=calling_line(),
        )
        blank = {"trusted": False, "protected": False, "refetchable": False, "call_id": None}
        return {"id": name, "kind": "summary", "text": text, **blank, "sources": []}

    def _record(self, segment_id: object, fate: object) -> None:
        self.process.enter()
        subject = shorten(need_text(segment_id, "the segment's id"))
        decision = shorten(need_text(fate, "its fate"))
        text = f"Records {subject} as {decision}."
        self.emit(Kind.DECISION, text=text, subject=subject, decision=decision, line=calling_line())
