import re
from bisect import bisect
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import pairwise

from agent_mechanics.trace.checks.check import UNRECORDED, finds
from agent_mechanics.trace.events import Kind
from agent_mechanics.trace.excerpts import GAP
from agent_mechanics.trace.history import History, Step, between
from agent_mechanics.trace.masking import quote
from agent_mechanics.trace.outcomes import Outcome
from agent_mechanics.trace.tools import is_gesture, waits, words_in
from agent_mechanics.trace.verdict import Verdict, unknown, violated

FAILURE = "repeated-identical-call"
_LONGEST_CYCLE = 6
# How many identical calls it takes to count as a loop, by what the calls are doing.
_FAILING, _WORKING, _RETRYING, _WAITING = 3, 4, 5, 20

# What differs between two results although nothing has changed.
_VOLATILE = re.compile(
    r"\d{4}-\d\d-\d\d[T ][\d:.]+|\d\d:\d\d:\d\d[\d.]*|\d[\d.]* ?(?:m?s|seconds?)\b"
    r"|Chunk ID: \w+|\[Tool loop .*|0x[0-9a-f]{6,}|(?:pid|request.?id)\W{1,4}[\w-]+",
    re.DOTALL | re.IGNORECASE,
)
_NEAR_NOISE = re.compile(r"\d(?:[.:]\d| ?m?s|x)|[iI][dD]\W")
_IN_PROGRESS = re.compile(
    r"\b(?:running|pending|queued|in.progress|processing|waiting|not (?:yet )?(?:ready|finished)"
    r"|starting|building|provisioning|deploying|no new output)\b",
    re.IGNORECASE,
)
_TRANSIENT = re.compile(
    r"\b(?:429|50[234])\b|rate.?limit|try again|temporar|unavailable|timed? ?out|connection",
    re.IGNORECASE,
)
_SLEEPS = re.compile(r"\b(?:sleep|wait|watch)\b", re.IGNORECASE)


@finds(
    FAILURE,
    f"The same call gets the same result {_FAILING} times if it fails, or {_WORKING} times if it "
    "works, with nothing new in between. Waiting for a job and retrying a passing fault do not "
    "count.",
)
def check(history: History) -> Iterator[Verdict]:
    for steps in history.steps_of.values():
        for stretch in _stretches(steps):
            if len(stretch) >= _FAILING:
                yield from _judge_turns(history, stretch)
    if history.has_unrecorded:
        yield unknown(UNRECORDED)


def _stretches(steps: Sequence[Step]) -> Iterator[list[Step]]:
    """Runs of steps, each of which repeats a recent one, together with the steps they repeat."""
    requests: deque[object] = deque(maxlen=_LONGEST_CYCLE)
    start = None
    for index, step in enumerate(steps):
        request, repeated = step.request, None
        if request in requests:
            back = next(n for n, other in enumerate(reversed(requests), 1) if other == request)
            repeated = index - back if _same(steps[index - back], step) else None
        requests.append(request)
        if repeated is None and start is not None:
            yield list(steps[start:index])
            start = None
        elif start is None:
            start = repeated
    if start is not None:
        yield list(steps[start:])


def _same(first: Step, second: Step) -> bool:
    if first.tool != second.tool or first.request != second.request:
        return False
    if not (first.result and second.result) or "unrecorded" in first.call.data:
        return False
    one, other = first.result.data["output"], second.result.data["output"]
    if "unrecorded" in first.result.data or "[image" in one:
        return False
    if one == other:
        return True
    if abs(first.result.data.get("size", 0) - second.result.data.get("size", 0)) > 1000:
        return False
    return _noise_differs_first(one, other) and _without_noise(one) == _without_noise(other)


def _noise_differs_first(one: str, other: str) -> bool:
    """Looks only around the first difference, which settles most pairs cheaply."""
    at = bisect(range(len(one)), False, key=lambda end: not other.startswith(one[: end + 1]))
    if (gap := GAP.search(one)) and gap.start() <= at < gap.end():
        # The difference is in the part that was left out, unless the ends differ too.
        return one[-200:] != other[-200:] and bool(_VOLATILE.search(one[-100:]))
    near = _NEAR_NOISE.search(one, max(0, at - 50), at + 20)
    return near is not None or "[Tool loop " in one or "[Tool loop " in other


def _without_noise(output: str) -> object:
    """Noise of another length shifts where an excerpt is cut, so the cut's edges are dropped."""
    head, *rest = GAP.split(output)
    if not rest:
        return _VOLATILE.sub("", output).strip()
    return _VOLATILE.sub("", head)[:150], _VOLATILE.sub("", rest[-1])[-150:], int(rest[0]) // 64


def _judge_turns(history: History, stretch: list[Step]) -> Iterator[Verdict]:
    """A user who speaks between two calls may have changed something, so the count restarts."""
    spoken = between(history.user_messages, stretch[0].seq, stretch[-1].seq)
    cuts = [bisect(stretch, message.seq, key=lambda step: step.seq) for message in spoken]
    for start, end in pairwise([0, *cuts, len(stretch)]):
        yield from _judge(history, stretch[start:end])


def _judge(history: History, steps: list[Step]) -> Iterator[Verdict]:
    if len(steps) < _FAILING:
        return
    cycle = steps[-_LONGEST_CYCLE:]
    distinct = [s for n, s in enumerate(cycle) if not any(_same(other, s) for other in cycle[:n])]
    groups = ([step for step in steps if _same(last, step)] for last in distinct)
    repeats = max(groups, key=lambda group: (len(group), bool(group) and _fails(group[0])))
    if len(repeats) < _FAILING:
        return
    first, count, fails = repeats[0], len(repeats), _fails(repeats[0])
    shown = [event for step in repeats for event in step.events]
    output = quote(first.output.rpartition("\nOutput:\n")[2], 80)
    said = f"{first} ran {count} times with the same result (“{output}”)"
    pauses = any(_SLEEPS.search(step.command or step.tool) for step in steps[:_LONGEST_CYCLE])
    is_under_way = "read" not in words_in(first.tool) and _IN_PROGRESS.search(first.output[:200])
    polls = not fails and (waits(first.tool) or is_under_way)
    changed = _result_changed(history, repeats[-1])
    if pauses or polls or (not fails and is_gesture(first.tool)):
        if count >= _WAITING and not changed:
            yield unknown(f"{said}. It looks like waiting, and the file shows no end to it.", shown)
        return
    if count < _fewest_for_a_loop(first, changed):
        return
    endings = between(history.of(Kind.RUN_ENDED), steps[-1].seq, steps[-1].seq + 6)
    if any(ending.data.get("reason") in ("repeating", "keeps_failing") for ending in endings):
        yield unknown(f"{said}, until the harness saw it and ended the run.", shown)
    else:
        yield violated(FAILURE, f"{said}, and nothing changed in between.", shown)


def _fewest_for_a_loop(step: Step, changed: bool) -> int:
    """`changed` says that the result did change in the end, which earns more patience."""
    if not _fails(step):
        return _WAITING if changed else _WORKING
    if _TRANSIENT.search(step.output):
        return _WAITING + 1 if changed else _RETRYING
    return _FAILING + 1 if changed else _FAILING


def _fails(step: Step) -> bool:
    return step.outcome is not Outcome.WORKED


def _result_changed(history: History, last: Step) -> bool:
    """Whether asking once more, with at most a pause in between, got another answer."""
    steps = history.steps_of[last.call.actor]
    following = between(steps, last.seq, last.seq + 12)[:2]
    return any(
        step.tool == last.tool and step.request == last.request and step.result is not None
        for step in following[: 2 if following and _SLEEPS.search(str(following[0])) else 1]
    )
