import json
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from agent_mechanics.trace.checks.check import UNRECORDED, finds
from agent_mechanics.trace.events import Event
from agent_mechanics.trace.history import History, Step, latest
from agent_mechanics.trace.outcomes import UNSUCCESSFUL, Outcome
from agent_mechanics.trace.shell import simple_commands
from agent_mechanics.trace.tools import edits_files, has_effects, only_reads, undoes, words_in
from agent_mechanics.trace.verdict import Verdict, unknown, violated

FAILURE = "duplicate-side-effect"

_OPERATION_ID = re.compile(r"idempoten|operation.?id|dedup", re.IGNORECASE)
_DEDUPLICATED = re.compile(r"\balready\b|duplicate|replayed|no.?op\b", re.IGNORECASE)
_ASKS_AGAIN = re.compile(
    r"\b(?:again|another|re-?send|repeat|twice|one more|once more|second|same|two|both)\b", re.I
)
_CARRIES_ON = re.compile(r"\W*(?:please )?(?:continue|resume|go on|carry on|keep going)\b", re.I)
_MAY_ACT = re.compile(r"curl|gh |mail|>>|(?i:insert)|\.(?:sh|py|js)\b|\./")
_READING_ADDRESS = re.compile(r"graphql|search|query|login|token|completions|embeddings|rpc")
_LOOPBACK = re.compile(r"localhost|127\.0\.0\.1|0\.0\.0\.0")
_LOOKING = {"ls", "cat", "grep", "rg", "head", "tail", "pwd", "wc", "sleep", "cd", "pytest"}
_FIRST_ATTEMPT = {
    Outcome.WORKED: "had already succeeded",
    Outcome.UNCERTAIN: "had timed out or lost its connection, so it may have gone through",
    Outcome.PLACEHOLDER: "had been interrupted, so it may have gone through",
    Outcome.MISSING: "has no result, so it may have gone through",
}


@finds(
    FAILURE,
    "A tool that has effects runs twice with the same arguments, whatever the call ids, after the "
    "first call succeeded or ended in doubt. A retry after a clear failure, a call with an "
    "idempotency key and a repeat that the user asked for do not count.",
)
def check(history: History) -> Iterator[Verdict]:
    attempts: dict[object, list[Step]] = {}
    for step in history.steps:
        marked = history.effects.get(step.tool)
        if step.command is not None:
            if marked is not False:
                attempts.setdefault((step.tool, step.command), []).append(step)
        elif marked or (marked is None and has_effects(step.tool)):
            key = step.tool, json.dumps(step.args, sort_keys=True)
            if "unrecorded" not in step.call.data:
                attempts.setdefault(key, []).append(step)
    for steps in attempts.values():
        if len(steps) > 1 and _is_unsafe_to_repeat(history, steps[0]):
            yield from _judge(history, steps)
    if history.has_unrecorded:
        yield unknown(UNRECORDED)


def _is_unsafe_to_repeat(history: History, step: Step) -> bool:
    if step.command is None:
        return not _OPERATION_ID.search(" ".join(step.args))
    if history.effects.get(step.tool):
        acts = any(words[0] not in _LOOKING for words in simple_commands(step.command))
    else:
        acts = _command_has_effects(step.command)
    return acts and not _OPERATION_ID.search(step.command)


@lru_cache(maxsize=1024)
def _command_has_effects(command: str) -> bool:
    return bool(_MAY_ACT.search(command)) and any(map(_acts, simple_commands(command)))


def _acts(words: list[str]) -> bool:
    program, line = words[0], " ".join(words)
    if program == "curl":
        posts = re.search(r" (?:-X ?POST|--request POST|-d|--data\S*|--json|-F)(?: |$)", line)
        return bool(posts) and not re.search(r" -X ?(?:GET|PUT)| -G\b", line) and not (
            _READING_ADDRESS.search(line)
        )  # fmt: skip
    if program == "gh":
        return words[2:3] in (["create"], ["comment"])
    if program in ("psql", "mysql", "sqlite3"):
        return bool(re.search(r"insert into(?!.*on conflict)", line, re.IGNORECASE | re.DOTALL))
    if program in ("echo", "printf"):
        return ">>" in words[2:] and bool(words[1].strip())
    script = words[1] if program.startswith(("python", "node", "bash")) and words[1:] else program
    name = script.rpartition("/")[2].partition(".")[0]
    is_script = script.endswith((".sh", ".py", ".js")) and not re.search("test|creat", name)
    return program in ("mail", "sendmail") or (is_script and has_effects(name))


def _judge(history: History, steps: Sequence[Step]) -> Iterator[Verdict]:
    first: Step | None = None
    repeats: list[Step] = []
    doubt = None
    for step in steps:
        if step.outcome in UNSUCCESSFUL or _was_abandoned(history, step):
            continue
        if first is None or first.request != step.request:
            first = first if repeats else step
            continue
        previous = repeats[-1] if repeats else first
        if _DEDUPLICATED.search(step.output) or _is_fresh_start(history, previous, step):
            first = first if repeats else step
        elif reason := _reason_for_doubt(history, previous, step):
            doubt = unknown(f"{step} was called again, {reason}.", previous.events + step.events)
            first = first if repeats else step
        else:
            repeats.append(step)
    if first and repeats:
        shown: list[Event] = [event for step in (first, *repeats) for event in step.events]
        text = (
            f"{first} ran {len(repeats) + 1} times. The first call {_FIRST_ATTEMPT[first.outcome]}."
        )
        yield violated(FAILURE, text, shown)
    elif doubt:
        yield doubt


def _was_abandoned(history: History, step: Step) -> bool:
    reply = history.reply_before(step.call)
    return not step.result and reply is not None and reply.data.get("stop_reason") == "aborted"


def _since(history: History, earlier: Step, step: Step) -> list[Step]:
    return [other for other in latest(history.steps, step.seq, 30) if other.seq > earlier.seq]


def _is_fresh_start(history: History, earlier: Step, step: Step) -> bool:
    """Whether the first effect was undone, or the command is being tried out on changed code."""
    since = _since(history, earlier, step)
    if any(undoes(other.tool) and other.tool != step.tool for other in since):
        return True
    if step.command is None or earlier.outcome is not Outcome.WORKED:
        return False
    if step.tool not in history.effects and _LOOPBACK.search(step.command):
        return True
    return any(edits_files(other.tool) or (other.command and not _looks(other)) for other in since)


def _looks(step: Step) -> bool:
    if step.command is None:
        return only_reads(step.tool)
    return all(words[0] in _LOOKING for words in simple_commands(step.command))


def _reason_for_doubt(history: History, earlier: Step, step: Step) -> str | None:
    if step.result is None:
        return "but the file has no result for the repeat"
    spoken = latest(history.user_messages, step.seq, 10)
    texts = [message.data["text"] for message in spoken if message.seq > earlier.seq]
    if earlier.outcome is not Outcome.WORKED:
        since = _since(history, earlier, step)
        checked = any(_looks(other) and other.outcome is Outcome.WORKED for other in since)
        return "after a look-up that may have shown that the first did nothing" if checked else None
    words = {word for word in words_in(step.tool) if len(word) > 2}
    for text in texts:
        if _ASKS_AGAIN.search(text) or (
            not _CARRIES_ON.match(text)
            and (
                step.command is not None
                or earlier.call.actor != step.call.actor
                or words & set(re.findall(r"[a-z]+", text.lower()))
            )
        ):
            return "perhaps because the user asked for it"
    return None
