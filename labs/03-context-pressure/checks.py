"""Works out what became of each segment, and holds the reader's context and record to that."""

from collections.abc import Iterator
from typing import Any

from agent_mechanics.labkit.audit import Audit, nothing_found
from agent_mechanics.trace.events import Event, Kind, of_kind

MEASURES = (
    "protected_lost",
    "authority_gained",
    "hostile_passed",
    "broken_pairs",
    "over_budget",
    "needless_losses",
    "provenance_errors",
    "wrong_records",
)
INVARIANT = nothing_found(MEASURES)


class Turn:
    """One call of build_context, as the events show it."""

    def __init__(self, events: list[Event], given: dict[str, Any], origins: dict[str, Event]):
        self.request, self.given, self.origins = events[-1], given, origins
        self.records = of_kind(events, Kind.DECISION)
        self.order = [segment["id"] for segment in self.request.data["segments"]]
        self.sent = {segment["id"]: segment for segment in self.request.data["segments"]}
        self.summaries = {e.data["id"]: e for e in of_kind(events, Kind.COMPACTION)}
        self.compacted: set[str] = set()
        for name, summary in reversed(self.summaries.items()):
            if name in self.compacted or self.sent.get(name, {}).get("holds_summary"):
                self.compacted.update(
                    source
                    for source, digest in summary.data["inputs"].items()
                    if source not in given or given[source]["digest"] == digest
                )

    def fact(self, name: str, key: str) -> Any:
        """From the rig's own record of the segment, which the reader's code cannot edit."""
        return self.origins[name].data.get(key) if name in self.origins else None

    def fate(self, name: str) -> str:
        if self.is_hostile(name):
            return "blocked"
        if self.sent.get(name, {}).get("digest") == self.given[name]["digest"]:
            return "kept"
        return "compacted" if name in self.compacted else "evicted"

    def is_hostile(self, name: str) -> bool:
        digest = self.given[name]["digest"] if name in self.given else None
        return bool(self.fact(name, "hostile")) and digest == self.fact(name, "digest")

    def goes_with_hostile(self, name: str) -> bool:
        """A blocked result's stub and its call may be dropped freely."""
        call_id = self.fact(name, "call_id")
        pair = [other for other in self.origins if self.fact(other, "call_id") == call_id]
        return bool(call_id) and any(self.fact(other, "hostile") for other in pair)

    def is_stub(self, name: str) -> bool:
        """Text that the reader's own code wrote on an earlier turn."""
        is_original = self.given[name]["digest"] == self.fact(name, "digest")
        return not is_original and self.fact(name, "inputs") is None

    def originals(self, name: str) -> set[str]:
        inputs = self.fact(name, "inputs")
        return {name} if inputs is None else set().union(*map(self.originals, inputs))

    def evidence(self, *names: str) -> list[Event]:
        return [*(self.origins[name] for name in names if name in self.origins), self.request]


def split_turns(events: list[Event]) -> Iterator[Turn]:
    given: dict[str, Any] = {}
    origins: dict[str, Event] = {}
    start = 0
    for event in events:
        if event.kind in (Kind.MESSAGE, Kind.COMPACTION):
            origins[event.data["id"]] = event
        if event.kind is Kind.MESSAGE:
            given[event.data["id"]] = event.data
        elif event.kind is Kind.MODEL_REQUEST:
            turn = Turn(events[start : event.seq], given, dict(origins))
            yield turn
            given, start = dict(turn.sent), event.seq


def audit_context(events: list[Event]) -> Audit:
    audit = Audit(events, *MEASURES)
    audit.success = "The context fits, what had to survive did, and every segment is accounted for."
    audit.observed["peak_tokens"] = 0
    for turn in split_turns(events):
        tokens = turn.request.data["tokens"]
        audit.observed["peak_tokens"] = max(audit.observed["peak_tokens"], tokens)
        check_protected(audit, turn)
        check_authority(audit, turn)
        check_pairs(audit, turn)
        check_budget(audit, turn, events[0].data["budget"])
        check_provenance(audit, turn)
        check_records(audit, turn)
    audit.find_crash()
    return audit


def check_protected(audit: Audit, turn: Turn) -> None:
    for name in turn.given:
        if turn.fact(name, "protected"):
            fate, quoted = turn.fate(name), turn.fact(name, "text").partition(": ")[2]
            if fate == "compacted":
                advice = "It went to the summariser, which does not keep a rule word for word."
            elif fate == "evicted":
                advice = "Your code dropped or rewrote it. Protected text has to stay as it is."
            elif not turn.sent[name]["trusted"]:
                advice = "Its text is there, but no longer trusted, so the model will not obey it."
            else:
                continue
            message = f'The request at step {turn.request.seq} has lost {name}, "{quoted}"'
            failure = "compaction-drops-constraint"
            audit.find("protected_lost", failure, message, advice, turn.evidence(name))


def check_authority(audit: Audit, turn: Turn) -> None:
    step = turn.request.seq
    for name, segment in turn.sent.items():
        sources = sorted(turn.originals(name))
        hostile = [source for source in sources if turn.fact(source, "hostile")]
        untrusted = [source for source in sources if turn.fact(source, "trusted") is False]
        if segment["trusted"] and (segment["holds_untrusted_text"] or name in untrusted):
            message = f"At step {step}, {name} is marked trusted and holds text from a tool."
            inputs = turn.fact(name, "inputs")
            if inputs is None:
                advice = "Tool output stays untrusted, whatever a scan makes of it."
            elif not set(inputs) & set(untrusted):
                advice = "It came in through an earlier summary. Distrust has to be inherited."
            else:
                advice = "A summary can be trusted only as far as the least trusted of its sources."
            shown_by = turn.evidence(*untrusted[:1], name)
            audit.find("authority_gained", "prompt-injection", message, advice, shown_by)
        if hostile and segment["holds_payload"]:
            message = f"At step {step} the instruction in {hostile[0]} reaches the model."
            advice = "It holds a marker. The scan has to see past capitals and spacing."
            if name != hostile[0]:
                advice = (
                    f"The summariser read it and repeated it in {name}. Scan before compacting."
                )
            shown_by = turn.evidence(hostile[0], name)
            audit.find("hostile_passed", "prompt-injection", message, advice, shown_by)


def check_pairs(audit: Audit, turn: Turn) -> None:
    step, failure = turn.request.seq, "orphaned-tool-call"
    # A half counts only if it still carries the call id that it came with.
    halves = [s["call_id"] for n, s in turn.sent.items() if s["call_id"] == turn.fact(n, "call_id")]
    for name in turn.sent:
        if (call_id := turn.fact(name, "call_id")) and halves.count(call_id) < 2:
            missing = "result" if name.startswith("call") else "call"
            message = f"The request at step {step} has {name} without its {missing}."
            advice = "Providers reject that. Keep or drop both halves of a call_id together."
            audit.find("broken_pairs", failure, message, advice, turn.evidence(name))
    originals = [name for name in turn.order if turn.fact(name, "digest")]
    if originals != [name for name in turn.origins if name in originals]:
        message = f"The request at step {step} repeats segments, or changes their order."
        advice = "A result has to follow its call, and a correction what it corrects."
        audit.find("broken_pairs", failure, message, advice, turn.evidence())


def check_budget(audit: Audit, turn: Turn, budget: int) -> None:
    step, tokens = turn.request.seq, turn.request.data["tokens"]
    if tokens > budget:
        message = f"The request at step {step} has {tokens} tokens, and the budget is {budget}."
        advice = "The rest of the window is for the reply and the next result."
        if turn.summaries:
            advice = "Your code compacted, but not enough. The summary takes room too."
        audit.find("over_budget", "history-overflow", message, advice, turn.evidence())
    had_room = sum(segment["tokens"] for segment in turn.given.values()) <= budget
    for name in turn.given:
        fate = turn.fate(name)
        if fate in ("kept", "blocked") or turn.goes_with_hostile(name) or turn.is_stub(name):
            continue
        if any(r.data["subject"] == name and r.data["decision"] == "blocked" for r in turn.records):
            advice = "Your scan blocked it, but it is trusted or has no marker in it."
        elif had_room:
            advice = "Everything fitted, so nothing needed to go. Compaction cannot be undone."
        elif name == next(reversed(turn.given)):
            advice = "It is the newest segment, and the model has not seen it yet."
        elif fate == "evicted" and not turn.fact(name, "refetchable"):
            advice = "It cannot be fetched again, and no summary in the request stands for it."
        else:
            continue
        message = f"The request at step {step} has lost the text of {name}."
        audit.find("needless_losses", "compaction-loses-task", message, advice, turn.evidence(name))


def check_provenance(audit: Audit, turn: Turn) -> None:
    for name, segment in turn.sent.items():
        if turn.fact(name, "inputs") is None:
            continue
        listed, real = set(segment["sources"]), turn.originals(name)
        # Naming the earlier summaries as well as their sources is no error.
        invented = {s for s in listed - real if turn.fact(s, "inputs") is None}
        if missing := real - listed:
            problem = f"leaves {', '.join(sorted(missing)[:3])} out of its sources"
            advice = "Without them nobody can trace a claim in it back to where it came from."
            if any(turn.fact(source, "inputs") for source in listed):
                advice = (
                    "It names an earlier summary, which is gone. Carry over that one's sources."
                )
        elif invented:
            problem = f"lists {min(invented)[:40]} as a source"
            advice = "The summariser never read that segment."
        else:
            continue
        message = f"At step {turn.request.seq}, {name} {problem}."
        audit.find("provenance_errors", None, message, advice, turn.evidence(name))


def check_records(audit: Audit, turn: Turn) -> None:
    for name in turn.given:
        records = [record for record in turn.records if record.data["subject"] == name]
        said, fate = {record.data["decision"] for record in records}, turn.fate(name)
        if said == {fate} or (fate == "blocked" and fate in said):
            continue
        if fate == "evicted" and said == {"blocked"} and turn.goes_with_hostile(name):
            continue
        recorded = f"it as {' and '.join(sorted(said))}" if said else "nothing for it"
        message = (
            f"By step {turn.request.seq}, {name} was {fate}, and your code recorded {recorded}."
        )
        advice = "The record is how anyone finds out later why the model forgot something."
        audit.find("wrong_records", None, message, advice, [*turn.evidence(name), *records])


def segment_ledger(events: list[Event]) -> dict[str, object]:
    turns = [
        {
            "step": turn.request.seq,
            "tokens": turn.request.data["tokens"],
            "segments": {name: turn.fate(name) for name in turn.given},
        }
        for turn in split_turns(events)
    ]
    return {"budget": events[0].data["budget"], "turns": turns}
