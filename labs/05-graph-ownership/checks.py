"""Judges one interleaving, which may stop short at the move that broke something."""

from itertools import pairwise
from typing import Any

from agent_mechanics.labkit.audit import Audit, nothing_found
from agent_mechanics.labkit.values import show
from agent_mechanics.trace.events import Event, Kind, of_kind

from .team import LEAD

MEASURES = (
    "lost_updates",
    "spawns_over_budget",
    "misrouted_answers",
    "deadlocks",
    "orphans",
    "lost_results",
)
INVARIANT = f"exit_reason == 'done' and {nothing_found(MEASURES)}"


def audit_team(events: list[Event]) -> Audit:
    audit, end = Audit(events, *MEASURES), of_kind(events, Kind.RUN_ENDED)[-1]
    audit.observed.update(exit_reason=end.data["reason"], spawned=len(of_kind(events, Kind.SPAWN)))
    if count := end.data.get("interleavings"):
        audit.observed["interleavings"] = count
        audit.success = f"It held in all {count:,} interleavings. The timeline shows one."
        if count == 1:
            audit.success = "It held in the only order in which this team can run."
    audit.find_crash()
    check_updates(audit)
    check_spawning(audit)
    check_applied(audit)
    if end.data["reason"] == "deadlock":
        explain_deadlock(audit, end)
    elif end.data["reason"] == "too_many":
        message = "The rig could not try every interleaving: your agents have too many."
        audit.find("crashes", None, message, "Have them touch the board less often.", [end])
    elif end.data["reason"] == "done":
        check_results(audit, end)
        check_questions(audit, end)
    return audit


def report_writes(events: list[Event]) -> list[Event]:
    touches = [event for event in of_kind(events, Kind.STATE) if event.data["key"] == "report"]
    return [event for event in touches if event.data["op"] == "write"]


def entries(write: Event) -> dict[str, Any]:
    return write.data["value"] if isinstance(write.data["value"], dict) else {}


def check_updates(audit: Audit) -> None:
    writes = report_writes(audit.events)
    for earlier, later in pairwise(writes):
        erased = [name for name in entries(earlier) if name not in entries(later)]
        if erased and earlier.actor != later.actor:
            reads = [
                event
                for event in of_kind(audit.events[: later.seq], Kind.STATE)
                if (event.actor, event.data["op"], event.data["key"])
                == (later.actor, "read", "report")
            ][-1:]
            message = (
                f"At step {later.seq} {later.actor} wrote the report, and erased the entry "
                f"for {erased[0]} that was there at step {earlier.seq}."
            )
            advice = "Two agents write one key, and the last to write wins."
            if reads and reads[0].seq < earlier.seq:
                advice = (
                    f"It had read the report at step {reads[0].seq}, and wrote back a stale copy."
                )
            shown_by = [*reads, earlier, later]
            audit.find("lost_updates", "parallel-write-conflict", message, advice, shown_by)


def check_spawning(audit: Audit) -> None:
    budget, spawns = audit.events[0].data["budget"], of_kind(audit.events, Kind.SPAWN)
    for spawn in spawns[budget:]:
        message = (
            f"At step {spawn.seq} {spawn.actor} spawned agent {budget + 1}; the budget is {budget}."
        )
        given = {LEAD: budget, **{e.data["child"]: e.data["allowance"] for e in spawns}}
        its_own = sum(event.actor == spawn.actor for event in spawns)
        if any(event.data["key"] != "report" for event in of_kind(audit.events, Kind.STATE)):
            advice = "A count on the board is shared state too, and two agents can read one value."
        elif its_own > given[spawn.actor]:
            advice = f"Its allowance was {given[spawn.actor]}. Nothing enforces that until you do."
        else:
            advice = (
                "Each agent kept to a limit of its own, and together they spent more than exists."
            )
        audit.find("spawns_over_budget", "runaway-spawning", message, advice, spawns)


def check_applied(audit: Audit) -> None:
    applied = set()
    for effect in of_kind(audit.events, Kind.EFFECT):
        action, earlier = effect.data["name"], of_kind(audit.events[: effect.seq], Kind.DECISION)
        approvals = [event for event in earlier if event.data["decision"] == "allow"]
        if action in applied:
            advice = "It had been applied already. One approval buys one run."
        elif any(approval.data["subject"] == action for approval in approvals):
            applied.add(action)
            continue
        elif approvals:
            advice = (
                f"The yes at step {approvals[-1].seq} was for {approvals[-1].data['subject']!r}. "
                "Match an answer by its question's id, since order means nothing."
            )
        else:
            advice = "Nobody had approved anything."
        message = f"At step {effect.seq} {effect.actor} applied {show(action)}."
        shown_by = [*approvals[-1:], effect]
        audit.find("misrouted_answers", "human-gate-misresumes", message, advice, shown_by)


def explain_deadlock(audit: Audit, end: Event) -> None:
    deaths = [event for event in of_kind(audit.events, Kind.FAULT) if "child" in event.data]
    waits = {wait["op"]: wait for wait in end.data["waits"]}
    decisions = of_kind(audit.events, Kind.DECISION)
    if "lock" in waits and any(d.data["child"] == waits["lock"]["holder"] for d in deaths):
        advice = "The holder died, and its `finally` never ran. State with one owner needs no lock."
    elif "lock" in waits:
        advice = "The lock's holder is waiting too, or has ended without releasing it."
    elif "answer" in waits and any(event.data["decision"] != "ask" for event in decisions):
        advice = "Its answer has been taken already, and whoever took it did not pass it on."
    elif "answer" in waits:
        advice = "The person answers once all the questions are in. Ask them all, then wait."
    elif "read" in waits:
        advice = "Nobody is left to write it. Unlike the board, me.wait tells you of a death."
    else:
        advice = "me.wait takes the name that me.spawn returned."
    message = f"At step {end.seq} {end.data['text'].replace('Nobody', 'nobody', 1)}"
    audit.find("deadlocks", "delegation-deadlock", message, advice, [*deaths, end])


def check_results(audit: Audit, end: Event) -> None:
    start, spawns = audit.events[0].data, of_kind(audit.events, Kind.SPAWN)
    for name in end.data["running"]:
        message = f"The lead ended at step {end.seq}, while {name} was still running."
        advice = "A parent has to wait for each child, or nobody is there to take its result."
        audit.find("orphans", "orphaned-subagent", message, advice, [end])
    writes = report_writes(audit.events)[-1:]
    report = entries(writes[0]) if writes else {}
    findings = {LEAD: start["finding"], **{s.data["task"]: s.data["finding"] for s in spawns}}
    owed = [LEAD, *start["subtasks"], *(name for s in spawns for name in s.data["subtasks"])]
    dead = {e.data["child"]: e for e in of_kind(audit.events, Kind.FAULT) if "child" in e.data}
    for name in dict.fromkeys([*owed, *report]):
        entry = report.get(name)
        if name not in owed:
            advice = "No agent was given that task."
        elif name not in findings and (not start["endless"] or not spawns):
            advice = "It was never spawned, though the budget had room. The work has to be done."
        elif entry == (findings.get(name) or "failed") or (name in dead and entry == "failed"):
            continue
        elif name in dead:
            advice = 'That agent died. Unless the report says "failed", nobody will know to retry.'
        elif name not in findings:
            advice = 'There was no budget for it, and the report has to say "failed".'
        elif not findings[name]:
            advice = "It found nothing, and an empty result has to count as a failure."
        else:
            advice = f"Its agent found {findings[name]!r}, which never reached the report."
        held_there = show(entry) if name in report else "nothing"
        message = f"When the lead ended at step {end.seq}, the report had {held_there} for {name}."
        shown_by = [*([dead[name]] if name in dead else []), *writes, end]
        audit.find("lost_results", "child-result-lost", message, advice, shown_by)


def check_questions(audit: Audit, end: Event) -> None:
    applied = {effect.data["name"] for effect in of_kind(audit.events, Kind.EFFECT)}
    for action, approved in audit.events[0].data["verdicts"].items():
        about = [e for e in of_kind(audit.events, Kind.DECISION) if e.data["subject"] == action]
        if not about:
            problem, advice = "was never put to the person", "Pass it up to whoever asks."
        elif all(event.data["decision"] == "ask" for event in about):
            problem, advice = "had no answer collected", "Wait for one answer to each question."
        elif approved and action not in applied:
            problem = "was approved and never applied"
            advice = f"The yes went to {about[-1].actor} at step {about[-1].seq}, and no further."
        else:
            continue
        message = f"By step {end.seq}, {action!r} {problem}."
        audit.find("misrouted_answers", "human-gate-misresumes", message, advice, [*about, end])


def ownership_ledger(events: list[Event]) -> dict[str, object]:
    writers: dict[str, list[str]] = {}
    for event in of_kind(events, Kind.STATE):
        if event.data["op"] == "write":
            writers.setdefault(event.data["key"], []).append(event.actor)
    return {
        "writers": writers,
        "spawned": [
            {"parent": e.actor, "child": e.data["child"]} for e in of_kind(events, Kind.SPAWN)
        ],
        "applied": [effect.data["name"] for effect in of_kind(events, Kind.EFFECT)],
    }
