"""A download's command line."""

import json
import sys
from typing import Any

from agent_mechanics.labkit.grading import grade
from agent_mechanics.labkit.process import Program, raised_at
from agent_mechanics.labkit.rig import Rig
from agent_mechanics.labkit.saving import save_report

RIG_MARKER = "# ==== Your part ends here. The rig below injects the faults and grades it. ===="
MARKS = {"held": "ok", "violated": "FAILED", "unknown": "not reached"}
SHORTEST_FOLD = 4


def run_script(rig: Rig, script: str) -> int:
    """Returns 0 when every run held, 1 when one did not, 2 on bad usage and 130 on Ctrl-C."""
    import argparse
    import tokenize

    parser = argparse.ArgumentParser(description=f"Grades the top of this file as lab {rig.id}.")
    parser.add_argument("--show", metavar="RUN", help="print every step of this run")
    parser.add_argument("--json", action="store_true", help="print the whole result as JSON")
    parser.add_argument("--child", help=argparse.SUPPRESS)
    options = parser.parse_args()
    try:
        with tokenize.open(script) as file:
            source, marker, _ = file.read().partition(f"\n{RIG_MARKER}")
    except OSError:
        parser.error("save this lab as a file and run that, because it reads its own source")
    if not marker:
        parser.error(f"put this line back between your part and the rig:\n{RIG_MARKER}")
    if options.child and rig.child:
        rig.child(Program(source), options.child)
        return 0

    try:
        result = grade(rig, source, script)
    except KeyboardInterrupt as interrupt:
        line = raised_at(interrupt)
        say(f"\nStopped while your code was at line {line}." if line else "\nStopped.")
        return 130
    ids = [fault["id"] for fault in result["faults"]]
    if options.show and options.show not in ids and not result["error"]:
        parser.error(f"no run is called {options.show!r}. Choose from: {', '.join(ids)}")
    if options.json:
        print(json.dumps(result, indent=2))
    else:
        say(format_result(result, options.show))
    try:
        notes = save_report(result["report"], result["files"])
    except OSError as error:
        print(f"The report could not be written: {error}", file=sys.stderr)
        return 2
    if not options.json:
        say("\n".join(notes))
    return 0 if result["status"] == "passed" else 1


def format_result(result: dict[str, Any], show_id: str | None) -> str:
    from textwrap import fill

    lines = [f"Your code printed:\n{result['output']}"] if result["output"] else []
    group = None
    for fault in result["faults"]:
        if fault["group"] != group:
            lines.append(group := fault["group"])
        lines.append(f"  {MARKS[fault['status']]:<11} {fault['id']}")
    explained = result["report"]["failure_injected"] if result["status"] == "failed" else None
    diagnosis = result["diagnosis"]
    for fault in result["faults"]:
        if fault["id"] == (show_id or explained):
            lines += ["", f"Timeline of {fault['id']} (choose another with --show RUN)"]
            lines += format_timeline(fault, fold=not show_id)
            diagnosis = f"{fault['title']}. {fault['message']}"
            if fault["line"]:
                diagnosis += f" Step {fault['line_step']} ran at line {fault['line']}."
    if diagnosis:
        lines += ["", fill(diagnosis, 96)]
    if result["report"]["real_kill"]:
        lines += ["", "One run killed a real process, and resumed in another from its log file."]
    return "\n".join([*lines, "", result["summary"]])


def format_timeline(fault: dict[str, Any], fold: bool) -> list[str]:
    """`fold` sums up each stretch of steps that only repeat earlier ones and are not evidence."""
    from itertools import groupby

    rows, seen = [], set()
    for event in fault["events"]:
        seq, data = event["seq"], event["data"]
        text = f"{event['actor']:<9} {data.get('text', event['kind'])}"
        gist, marked = text.replace(data.get("call_id") or "", ""), seq in fault["highlight"]
        rows.append((gist in seen and not marked, seq, f"{'>' if marked else ' '}{seq:>4}  {text}"))
        seen.add(gist)
    lines = []
    for repeats, group in groupby(rows, key=lambda row: row[0]):
        _, steps, texts = zip(*group, strict=True)
        if fold and repeats and len(steps) >= SHORTEST_FOLD:
            folded = f"steps {steps[0]} to {steps[-1]} repeat earlier ones"
            lines.append(f"  ...  {folded} (--show {fault['id']} prints them)")
        else:
            lines += texts
    return lines


def say(text: str) -> None:
    """Spells out control codes, and anything else that this terminal cannot show."""
    safe = "".join(c if c.isprintable() or c in "\n\t" else ascii(c)[1:-1] for c in text)
    encoding = sys.stdout.encoding or "ascii"
    print(safe.encode(encoding, "backslashreplace").decode(encoding))
