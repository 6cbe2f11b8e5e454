"""The whole team at one moment, and every move that could come next."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from agent_mechanics.labkit.process import Crash, Program
from agent_mechanics.labkit.values import shorten, stamp
from agent_mechanics.trace.events import Kind

from .team import LEAD, Agent, Team

Happening = tuple[Kind, str, dict[str, Any]]  # an event, before it has a number


@dataclass
class Moment:
    """Moves replace these collections and never edit them, so moments can share them."""

    running: dict[str, Agent]
    results: dict[str, str] = field(default_factory=dict)  # of the agents that have ended
    board: dict[str, tuple[str, str]] = field(default_factory=dict)  # key: (value, last writer)
    locks: dict[str, str] = field(default_factory=dict)
    questions: tuple[str, ...] = ()
    answered: int = 0
    applied: tuple[str, ...] = ()
    spawned: int = 0
    has_died: bool = False

    def but(self, **changes: Any) -> "Moment":
        return Moment(**{**vars(self), **changes})

    def key(self) -> tuple[object, ...]:
        """Equal for two moments that have the same futures."""
        tables = (self.running, self.results, self.board, self.locks)
        rest = (self.questions, self.answered, self.applied, self.spawned, self.has_died)
        return (*(frozenset(table.items()) for table in tables), *rest)


@dataclass
class Move:
    to: Moment
    happenings: list[Happening]
    suspect: bool = False  # it may have broken something, so the run so far needs an audit


def names_in(value: str) -> set[str]:
    report = json.loads(value)
    return set(report) if isinstance(report, dict) else set()


class Scheduler:
    def __init__(self, program: Program, team: Team) -> None:
        self.program, self.team = program, team
        self.verdicts = {team.action(name): yes for name, yes in team.verdicts.items()}
        self._starts: dict[tuple[str, int], Agent] = {}

    def first_moment(self) -> Moment:
        return Moment({LEAD: self._start(LEAD, self.team.budget)})

    def moves(self, now: Moment) -> Iterator[Move]:
        if LEAD not in now.running:
            return
        for name, agent in now.running.items():
            if move := getattr(self, f"_{agent.request.op}")(now, name, *agent.request.args):
                move.happenings[-1][2].setdefault("line", agent.request.line)
                yield move
        if self.team.dies in now.running and not now.has_died:
            name = self.team.dies
            fault = {"name": self.team.id, "text": f"{name} dies.", "child": name}
            yield Move(
                self._without(now, name, "null", has_died=True), [(Kind.FAULT, "rig", fault)]
            )

    def _start(self, name: str, allowance: int) -> Agent:
        if (name, allowance) not in self._starts:
            self._starts[name, allowance] = Agent(self.program, self.team, name, allowance)
        return self._starts[name, allowance]

    def _reply(self, now: Moment, name: str, reply: str = "null", **changes: Any) -> Moment:
        return now.but(running={**now.running, name: now.running[name].after(reply)}, **changes)

    def _without(self, now: Moment, name: str, result: str, **changes: Any) -> Moment:
        running = {other: agent for other, agent in now.running.items() if other != name}
        return now.but(running=running, results={**now.results, name: result}, **changes)

    def _fault(self, fires: bool, text: str) -> list[Happening]:
        return [(Kind.FAULT, "rig", {"name": self.team.id, "text": text})] if fires else []

    # One method for each kind of request. None means that the agent has to wait.

    def _spawn(self, now: Moment, name: str, task: str, allowance: int) -> Move:
        child = task
        while child in now.running or child in now.results:
            child += "'"
        to = self._reply(now, name, json.dumps(child), spawned=now.spawned + 1)
        to.running[child] = self._start(task, allowance)
        text = f"Spawns {child}, with an allowance of {allowance}."
        facts = {
            "task": task,
            "subtasks": self.team.subtasks(task),
            "finding": self.team.finding(task),
        }
        spawn = (Kind.SPAWN, name, {"text": text, "child": child, "allowance": allowance, **facts})
        faults = [
            *self._fault(task == self.team.finds_nothing, f"{task} will find nothing."),
            *self._fault(self.team.endless > 0 and not now.spawned, "Every task has subtasks."),
        ]
        return Move(to, [*faults, spawn], suspect=to.spawned > self.team.budget)

    def _wait(self, now: Moment, name: str, child: str) -> Move | None:
        if (result := now.results.get(child)) is None:
            return None
        text = f"Collects {child}: {'nothing' if result == 'null' else shorten(result, 70)}"
        data = {"text": text, "child": child, "output": result, "is_error": result == "null"}
        return Move(self._reply(now, name, result), [(Kind.CHILD_RESULT, name, data)])

    def _read(self, now: Moment, name: str, key: str) -> Move | None:
        value = now.board.get(key, ("null",))[0]
        if now.running[name].is_polling(value):
            return None
        text = f"Reads {shorten(key)}: {'nothing yet' if value == 'null' else shorten(value)}"
        data = {"text": text, "op": "read", "key": key}
        return Move(self._reply(now, name, value), [(Kind.STATE, name, data)])

    def _write(self, now: Moment, name: str, key: str, value: str) -> Move:
        to = self._reply(now, name, board={**now.board, key: (value, name)})
        text = f"Writes {shorten(key)}: {shorten(value)}"
        data = {"text": text, "op": "write", "key": key, "value": json.loads(value)}
        old, writer = now.board.get(key, ("null", name))
        erases = writer != name and not names_in(old) <= names_in(value)
        return Move(to, [(Kind.STATE, name, data)], suspect=erases)

    def _lock(self, now: Moment, name: str, lock: str) -> Move | None:
        if lock in now.locks:
            return None
        to = self._reply(now, name, locks={**now.locks, lock: name})
        return Move(to, [(Kind.NOTE, name, {"text": f"Takes the lock {shorten(lock)}."})])

    def _unlock(self, now: Moment, name: str, lock: str) -> Move:
        locks = {k: holder for k, holder in now.locks.items() if (k, holder) != (lock, name)}
        done = "Releases" if now.locks.get(lock) == name else "Does not hold"
        note = (Kind.NOTE, name, {"text": f"{done} the lock {shorten(lock)}."})
        return Move(self._reply(now, name, locks=locks), [note])

    def _ask(self, now: Moment, name: str, action: str) -> Move:
        question = self._question_id(action)
        to = self._reply(now, name, json.dumps(question), questions=(*now.questions, action))
        text = f"Asks {question}: may we {shorten(action)}?"
        return Move(
            to, [(Kind.DECISION, name, {"text": text, "decision": "ask", "subject": action})]
        )

    def _answer(self, now: Moment, name: str) -> Move | None:
        if now.answered == len(now.questions) or not self.verdicts.keys() <= set(now.questions):
            return None
        action = now.questions[-1 - now.answered if self.team.answers_reversed else now.answered]
        question, approved = self._question_id(action), self.verdicts.get(action, False)
        to = self._reply(now, name, json.dumps([question, approved]), answered=now.answered + 1)
        text = (
            f"Receives the answer to {question} ({shorten(action)}): {'yes' if approved else 'no'}."
        )
        data = {"text": text, "decision": "allow" if approved else "deny", "subject": action}
        out_of_order = self.team.answers_reversed and not now.answered
        fault = self._fault(out_of_order, "The person answers the last question first.")
        return Move(to, [*fault, (Kind.DECISION, name, data)])

    def _apply(self, now: Moment, name: str, action: str) -> Move:
        to = self._reply(now, name, applied=(*now.applied, action))
        effect = (Kind.EFFECT, name, {"text": f"Applies {shorten(action)}.", "name": action})
        return Move(to, [effect], suspect=True)

    def _end(self, now: Moment, name: str, result: str) -> Move:
        note = (Kind.NOTE, name, {"text": "Returns.", "returns": True})
        return Move(self._without(now, name, result), [note])

    def _crash(self, now: Moment, name: str, crash: Crash) -> Move:
        error = (Kind.ERROR, name, crash.event_data())
        return Move(self._without(now, name, "null"), [error], suspect=True)

    def _question_id(self, action: str) -> str:
        return f"q-{stamp(self.team.id, action)[:3]}"

    def ending(self, now: Moment) -> Happening:
        """For a moment from which there is no move."""
        if LEAD not in now.running:
            done = {"text": "The lead has ended.", "reason": "done", "running": [*now.running]}
            return Kind.RUN_ENDED, "rig", done
        waits: list[dict[str, Any]] = []
        for name, agent in now.running.items():
            op, subject = agent.request.op, shorten("".join(agent.request.args))
            holder = now.locks.get(subject, "") if op == "lock" else ""
            what = {
                "wait": subject,
                "lock": f"the lock {subject}, which {holder} holds",
                "read": f"{subject} to change",
                "answer": "an answer",
            }[op]
            text = f"{name} waits for {what}"
            waits.append({"text": text, "op": op, "holder": holder, "line": agent.request.line})
        text = f"Nobody can move: {'; '.join(wait['text'] for wait in waits)}."
        data = {"text": text, "reason": "deadlock", "waits": waits, "line": waits[-1]["line"]}
        return Kind.RUN_ENDED, "rig", data
