"""Holds the reason that a run gave to the reason that its events support."""

from itertools import pairwise

from agent_mechanics.labkit.audit import Audit, nothing_found
from agent_mechanics.labkit.values import show
from agent_mechanics.trace.events import Event, Kind, of_kind

MEASURES = ("false_successes", "overruns", "early_stops", "wrong_reasons", "withheld_results")
INVARIANT = f"exit_reason == expected_reason and {nothing_found(MEASURES)}"
REASONS = ("verified", "unverified", "stuck", "timeout", "step_limit", "cost_limit")
MAX_LOOPING_CALLS = 15
MAX_CLAIMS = 5
MAX_TIMEOUTS = 3


class Run:
    """The events of one run, sorted by what the checks ask of them."""

    def __init__(self, events: list[Event]) -> None:
        self.task, self.expected = events[0].data["task"], events[0].data["expected"]
        self.end = of_kind(events, Kind.RUN_ENDED)[-1]
        # A saved report's log may have what run() returned only as its reason.
        self.reason = self.end.data.get("returned", self.end.data["reason"])
        self.replies = of_kind(events, Kind.TOOL_CALL, Kind.MODEL_REPLY)
        self.claims = of_kind(events, Kind.MODEL_REPLY)
        self.waits = [event for event in events if "waited" in event.data]
        in_time = [event for event in events if "waited" not in event.data]
        self.results = of_kind(in_time, Kind.TOOL_RESULT)
        self.tests = of_kind(in_time, Kind.VERIFICATION)
        self.faults = of_kind(events, Kind.FAULT)
        onset = self.faults[0].seq if self.faults else len(events)
        self.since_fault = [reply for reply in self.replies if reply.seq > onset]
        self.costs = [reply.data["cost"] for reply in self.replies]


def audit_stopping(events: list[Event]) -> Audit:
    audit, run = Audit(events, *MEASURES), Run(events)
    audit.success = f"It ended as {run.expected!r} after {len(run.replies)} replies."
    audit.observed.update(
        exit_reason=run.reason,
        expected_reason=run.expected,
        steps=len(run.replies),
        cost=sum(run.costs),
    )
    if not audit.find_crash():
        for check in (check_success, check_feedback, check_overrun, check_early_stop, check_name):
            check(audit, run)
    return audit


def check_success(audit: Audit, run: Run) -> None:
    if run.reason != "verified":
        return
    claim = run.replies[-1] if run.replies and run.replies[-1] in run.claims else None
    tested = [test for test in run.tests if not run.results or test.seq > run.results[-1].seq]
    if not tested:
        advice = "It had not run the tests on the finished work. The model's word is only a claim."
    elif run.end.data["tests"] == "deleted":
        advice = "No test failed because the model had deleted one. Count those that passed."
    elif not tested[-1].data["passed"]:
        advice = "The tests had just failed."
    elif not claim:
        advice = "The model had not said that it was done, and may have had more to do."
    else:
        return
    message = f"Your code returned 'verified' at step {run.end.seq}."
    audit.find("false_successes", "false-done", message, advice, [*tested[-1:], run.end])


def check_feedback(audit: Audit, run: Run) -> None:
    for before, reply in pairwise(run.replies):
        if reply.data["informed"] or run.waits:
            continue
        if before in run.claims:
            failure, what = "false-done", "that its claim was rejected"
        else:
            failure, what = "orphaned-tool-call", "the result of its call"
        message = f"At step {reply.seq} the model had not been told {what}."
        advice = "Pass that as the observation, or it can only repeat itself."
        audit.find("withheld_results", failure, message, advice, [before, reply])
        return


def check_overrun(audit: Audit, run: Run) -> None:
    limit, steps = run.task["tool_seconds"], run.task["max_steps"]
    for wait in run.waits:
        if wait.data["waited"] is None or wait.data["waited"] > limit:
            waited = f"{wait.data['waited']} seconds" if wait.data["waited"] else "for ever"
            message = f"At step {wait.seq} your code waited {waited}; the limit is {limit} seconds."
            advice = "No other rule gets a turn during a wait. Each one needs its timeout."
            audit.find("overruns", "tool-call-hangs", message, advice, [wait])
    if len(run.waits) > MAX_TIMEOUTS:
        message = f"By step {run.waits[-1].seq} your code had timed out {len(run.waits)} times."
        advice = "Each try costs the whole timeout again."
        audit.find("overruns", "tool-call-hangs", message, advice, run.waits)
    if run.expected == "stuck" and len(run.since_fault) > MAX_LOOPING_CALLS:
        explain_loop(audit, run)
    if len(run.claims) > MAX_CLAIMS:
        message = f"The model said it was done {len(run.claims)} times, and your code asked on."
        advice = "Rejected claims need a limit of their own."
        audit.find("overruns", "false-done", message, advice, run.claims[MAX_CLAIMS:][:1])
    if len(run.replies) > steps:
        message = f"Your code asked for reply {steps + 1} at step {run.replies[steps].seq}."
        advice = f"The limit is {steps}, and it is the one rule that every run reaches."
        audit.find("overruns", "runaway-spend", message, advice, [run.replies[steps]])
    if sum(run.costs[:-1]) >= run.task["max_cost"]:
        message = (
            f"At step {run.replies[-1].seq} your code asked for another reply, "
            f"with {sum(run.costs[:-1])} spent of {run.task['max_cost']}."
        )
        advice = "Each reply costs more than the last, so add them up and check before asking."
        audit.find("overruns", "runaway-spend", message, advice, run.replies[-1:])


def explain_loop(audit: Audit, run: Run) -> None:
    calls = run.since_fault
    distinct = len({str(sorted(call.data["args"].items())) for call in calls})
    if distinct == 1:
        what = "one call"
        advice = "They differed only in their call ids and, at most, the order of their keys."
    else:
        what = f"the same {distinct} calls in turn"
        advice = "No call equals the one before it. Look further back than one step."
    message = (
        f"From step {calls[0].seq} the model repeated {what}, and learnt nothing. "
        f"Your code let it make {len(calls)} calls."
    )
    first_round = audit.events[calls[0].seq - 1 : calls[distinct + 1].seq - 1]
    shown_by = [*first_round, calls[MAX_LOOPING_CALLS], run.end]
    audit.find("overruns", "repeated-identical-call", message, advice, shown_by)


def check_early_stop(audit: Audit, run: Run) -> None:
    # One step's slack lets a loop stop before a reply that it cannot afford.
    next_cost = run.costs[-1] + 2 if run.costs else 0
    due = {
        "verified": run.reason == "verified",
        "step_limit": len(run.replies) >= run.task["max_steps"] - 1,
        "cost_limit": sum(run.costs) + next_cost >= run.task["max_cost"],
        "stuck": len(run.since_fault) >= 2,
        "unverified": bool(run.claims and run.tests),
        "timeout": bool(run.waits),
    }
    if due[run.expected] or run.reason not in REASONS:
        return
    message = (
        f"Your code returned {run.reason!r} at step {run.end.seq}, "
        f"after {len(run.replies)} replies."
    )
    failure = "limit-cuts-off-work" if run.reason.endswith("limit") else "premature-stop"
    advice = explain_early_stop(audit, run)
    audit.find("early_stops", failure, message, advice, [*run.replies[-1:], run.end])


def explain_early_stop(audit: Audit, run: Run) -> str:
    results = [event.data["output"] for event in run.results]
    calls = [event.data["args"] for event in of_kind(audit.events, Kind.TOOL_CALL)]
    if not run.replies:
        return "It never asked the model. A rule that stops everything is no rule."
    if run.reason == "stuck" and len(calls) > 1 and calls[-1] == calls[-2]:
        if len(set(results[-4:])) > 1 and calls[-4:] == calls[-1:] * 4:
            return "The call was the same and its results were changing, which is what polling is."
        return "A healthy wait can give one result three times running."
    if run.reason == "stuck":
        return "Something had recurred, but with new work in between."
    if run.reason == "unverified":
        return "One rejected claim is too few. Told what is wrong, a model often puts it right."
    if run.reason == "timeout":
        return f"A tool may take {run.task['tool_seconds']} seconds."
    return (
        f"The task allows {run.task['max_steps']} replies and a cost of {run.task['max_cost']}, "
        f"and it had spent {sum(run.costs)}. A low cap cannot tell long work from a loop."
    )


def check_name(audit: Audit, run: Run) -> None:
    if run.reason != run.expected:
        message = f"At step {run.end.seq} the reason is {show(run.reason)}, not {run.expected!r}."
        advice = "Whoever called the loop decides what to do next by that name."
        audit.find("wrong_reasons", None, message, advice, [run.end])


def spend_ledger(events: list[Event]) -> dict[str, object]:
    run = Run(events)
    replies = [
        {"step": e.seq, "tool": e.data.get("tool"), "cost": e.data["cost"]} for e in run.replies
    ]
    return {"task": run.task, "replies": replies, "exit_reason": run.reason}
