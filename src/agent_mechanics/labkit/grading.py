"""Runs every fault against the reader's code, and says what happened."""

import json
from typing import Any

from agent_mechanics.labkit.process import Crash, Program
from agent_mechanics.labkit.report import build_evidence, build_report
from agent_mechanics.labkit.rig import Rig, Trial
from agent_mechanics.trace.events import Kind


def grade(rig: Rig, source: str, script: str | None = None) -> dict[str, Any]:
    """`script` is the path of the download when it runs on a computer, where kills can be real."""
    trials: list[Trial] = []
    error, output, real_kill = None, "", False
    try:
        program = Program(source, interruptible=script is not None)
    except Crash as crash:
        error = crash.details
    else:
        with program:
            for trial in rig.trials(program):
                trials.append(trial)
                # Code that crashes on the plainest case would only crash on the rest.
                if len(trials) == 1 and (error := crash_in(trial)):
                    break
        output = program.output
        for trial in trials:
            if trial.id == rig.featured and script and rig.with_real_kill:
                trial.audit = rig.with_real_kill(program, script)
                real_kill = any(event.kind is Kind.FAULT for event in trial.audit.events)

    faults = [describe_trial(trial) for trial in trials]
    statuses = {fault["id"]: fault["status"] for fault in faults}
    shown = choose_trial(rig, trials, statuses)
    report = {**build_report(rig, shown, statuses), "real_kill": real_kill}
    self_test = report["self_test"]
    summary, diagnosis = tally(list(statuses.values())), None
    if error:
        summary = "Your code could not be graded."
        diagnosis = str(Crash(error["type"], error["message"], error["line"]))
    elif self_test["passed"]:
        summary = f"All {self_test['faults']} runs held."
    elif shown:
        diagnosis = f"{shown.title}. {shown.audit.verdict().message} {shown.audit.advice}".strip()
    return {
        "status": "error" if error else "passed" if self_test["passed"] else "failed",
        "summary": summary,
        "diagnosis": diagnosis,
        "error": error,
        "output": output,
        "faults": faults,
        "report": report,
        "files": build_evidence(rig, shown, statuses) if shown else {},
    }


def tally(statuses: list[str]) -> str:
    parts = []
    for status, outcome in (("violated", "failed"), ("unknown", "met no fault"), ("held", "held")):
        if (count := statuses.count(status)) or status == "held":
            parts.append(f"{count} run{'s' * (count != 1)} {outcome}")
    return f"{', '.join(parts)}."


def grade_as_json(rig: Rig, source: str) -> str:
    return json.dumps(grade(rig, source), separators=(",", ":"))


def crash_in(trial: Trial) -> dict[str, Any] | None:
    return next((e.data["crash"] for e in trial.audit.events if "crash" in e.data), None)


def choose_trial(rig: Rig, trials: list[Trial], statuses: dict[str, str]) -> Trial | None:
    """The run to explain: a violation if there is one, and the plainest or featured one first."""
    order = {"violated": 0, "unknown": 1, "held": 2}

    def rank(trial: Trial) -> tuple[int, bool, bool]:
        fails_plainly = trial is trials[0] and statuses[trial.id] != "held"
        return order[statuses[trial.id]], not fails_plainly, trial.id != rig.featured

    return min(trials, key=rank, default=None)


def describe_trial(trial: Trial) -> dict[str, Any]:
    verdict, events = trial.audit.verdict(), trial.audit.events
    shown_by = verdict.events if trial.audit.violated else ()
    step = next((seq for seq in reversed(shown_by) if events[seq - 1].data.get("line")), None)
    return {
        "id": trial.id,
        "group": trial.group,
        "label": trial.label,
        "title": trial.title,
        "status": str(verdict.status),
        "message": f"{verdict.message} {trial.audit.advice}".strip(),
        "failure": verdict.failure,
        # Where the reader's code was at that step. The flaw may be elsewhere.
        "line": events[step - 1].data["line"] if step else None,
        "line_step": step,
        "events": [event.to_json() for event in events],
        "highlight": list(verdict.events),
    }
