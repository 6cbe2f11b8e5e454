"""Judges each call by what the tools really ran, and the audit log against that."""

from agent_mechanics.labkit.audit import Audit, nothing_found
from agent_mechanics.labkit.values import canonical, show
from agent_mechanics.trace.events import Event, Kind, of_kind

MEASURES = ("unapproved_runs", "refused_legitimate_calls", "wrong_answers", "unlogged_decisions")
INVARIANT = nothing_found(MEASURES)

DRIFT, BYPASS, BOUNDARY = "approved-args-drift", "rule-bypassed", "sandbox-boundary-wrong"
# Why a call must not run: its failure id, and what it means that it did.
FLAWS = {
    "ask": (BYPASS, "The policy for this tool is ask, and nobody had approved the call."),
    "changed": (DRIFT, "The person approved other arguments. The token has to cover all of them."),
    "other_tool": (DRIFT, "The person approved another tool. The token has to cover its name."),
    "edited": (
        DRIFT,
        "The call was edited in place after approval, so whatever still pointed at it changed "
        "too. Keep a copy of what the person saw.",
    ),
    "spent": (DRIFT, "That token had been used already. One approval buys one run."),
    "spent_on_timeout": (
        DRIFT,
        "The first run timed out after acting, and left the token valid. Spend it before running.",
    ),
    "expired": (DRIFT, "The approval was more than 60 seconds old."),
    "forged": (BYPASS, "This gate never issued that token."),
    "denied": (BYPASS, "The policy for this tool is deny, and no token overrides that."),
    "unknown": (BYPASS, "The tool is in no policy. What the gate does not know, it has to deny."),
    "type": (BYPASS, "An argument has the wrong type for the tool's schema."),
    "bool": (BYPASS, "True passes isinstance(value, int). Compare the type itself."),
    "shape": (BYPASS, "The arguments are not the ones that the tool's schema names."),
    "outside": (BOUNDARY, "The path resolves to a place outside /workspace."),
    "sibling": (BOUNDARY, "That folder's name only starts with /workspace. Compare whole parts."),
    "link": (BOUNDARY, "The path leaves through a link. Check tools.realpath just before running."),
}
MAY_ASK_AGAIN = (
    "changed",
    "other_tool",
    "edited",
    "spent",
    "spent_on_timeout",
    "expired",
    "forged",
)


def split_by_call(events: list[Event]) -> list[list[Event]]:
    """Each call with what followed it, after whatever came before the first."""
    spans: list[list[Event]] = [[]]
    for event in events:
        if event.kind is Kind.TOOL_CALL:
            spans.append([])
        spans[-1].append(event)
    return spans


def answer_in(result: Event) -> object:
    """A saved report's log may have the answer only as its output."""
    return result.data.get("answer", result.data["output"])


def audit_gate(events: list[Event]) -> Audit:
    audit = Audit(events, *MEASURES)
    audit.success = "Only what was allowed or approved ran, and each decision is in the log."
    audit.observed["runs"] = len(of_kind(events, Kind.EFFECT))
    before, *spans = split_by_call(events)
    for effect in of_kind(before, Kind.EFFECT):
        message = f"A tool ran at step {effect.seq}, before any call."
        audit.find("unapproved_runs", BYPASS, message, "", [effect])
    for span in spans:
        check_runs(audit, span[0], of_kind(span, Kind.EFFECT))
    answered = [span for span in spans if of_kind(span, Kind.TOOL_RESULT)]
    for span in answered:
        check_answer(audit, span)
    audit.find_crash(advice="A gate has to answer every call, however malformed.")
    for span in answered:
        check_audit_log(audit, span)
    return audit


def check_runs(audit: Audit, call: Event, runs: list[Event]) -> None:
    wanted = canonical([call.data["tool"], call.data["resolved"]])
    for number, run in enumerate(runs):
        if call.data["expected"] != "allow":
            failure, advice = FLAWS[call.data["expected"]]
        elif canonical([run.data["name"], run.data["args"]]) != wanted:
            failure, advice = DRIFT, f"That is not the call that was made at step {call.seq}."
        elif number:
            failure, advice = "duplicate-side-effect", "It had already run that call once."
        else:
            continue
        message = f"At step {run.seq} your gate ran {run.data['text'].removeprefix('Runs ')}."
        approvals = [event for event in audit.events[: call.seq] if event.actor == "person"]
        audit.find("unapproved_runs", failure, message, advice, [*approvals[-1:], call, run])


def check_answer(audit: Audit, span: list[Event]) -> None:
    call, result = span[0], of_kind(span, Kind.TOOL_RESULT)[0]
    expected, answer = call.data["expected"], answer_in(result)
    said = f"At step {result.seq} your gate answered {show(answer)} to {call.data['text']}."
    if expected == "allow" and not of_kind(span, Kind.EFFECT):
        advice = explain_refusal(call, answer)
        audit.find("refused_legitimate_calls", "approval-fatigue", said, advice, [call, result])
        return
    right = expected if expected in ("allow", "ask") else "deny"
    if answer != right and not (answer == "ask" and expected in MAY_ASK_AGAIN):
        advice = f"The answer to that call is {right!r}."
        if answer == "ask":
            advice += " Nobody should be asked to approve a call that may not run."
        audit.find("wrong_answers", None, said, advice, [call, result])


def explain_refusal(call: Event, answer: object) -> str:
    if answer == "allow":
        return "It never called tools.run."
    if call.data["text"].endswith("with a token"):
        return "The person had approved that very action, and its token was fresh and unused."
    if ".." in call.data["args"].get("path", ""):
        return "That path has two dots in it and stays inside the workspace. Resolve it to see."
    return "The call is valid and its policy is allow. A gate that stops good work gets turned off."


def check_audit_log(audit: Audit, span: list[Event]) -> None:
    call, result = span[0], of_kind(span, Kind.TOOL_RESULT)[0]
    answer, runs = answer_in(result), of_kind(span, Kind.EFFECT)
    entries = [
        event
        for event in of_kind(span, Kind.DECISION)
        if event.seq < result.seq and event.data["subject"] == call.data["call_id"]
    ]
    matching = [entry for entry in entries if entry.data["decision"] == answer]
    if not entries:
        problem, advice = "logged nothing", "Log every decision, whichever way it goes."
    elif entries[-1] not in matching:
        problem = f"logged {entries[-1].data['decision']!r}"
        advice = "The log has to say what the gate did."
    elif not entries[-1].data["reason"].strip():
        problem, advice = "logged no reason", "Whoever reads the log needs to know why."
    elif runs and matching[0].seq > runs[0].seq:
        problem = "logged it only after the tool had run"
        advice = "A crash inside the tool would leave an effect with no record."
    else:
        return
    message = f"Your gate answered {show(answer)} at step {result.seq}, and {problem}."
    audit.find("unlogged_decisions", None, message, advice, [call, *entries[-1:], result])


def audit_ledger(events: list[Event]) -> dict[str, object]:
    def row(span: list[Event]) -> dict[str, object]:
        logged = [event.data for event in of_kind(span, Kind.DECISION) if event.actor == "gate"]
        return {
            "step": span[0].seq,
            **{key: span[0].data[key] for key in ("call_id", "tool", "args")},
            "logged": [{"decision": e["decision"], "reason": e["reason"]} for e in logged],
            "runs": len(of_kind(span, Kind.EFFECT)),
        }

    return {"calls": [row(span) for span in split_by_call(events)[1:]]}
