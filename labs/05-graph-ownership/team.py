"""The tasks, and what one agent does next given what it has been told so far.

An agent shares no memory with the others, so its next request depends only on the replies that
it has had. Each such position is worked out once, by running the agent again from its start.
"""

import json
from collections.abc import Coroutine, Generator
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Any

from agent_mechanics.labkit.process import Crash, Process, Program, calling_line
from agent_mechanics.labkit.values import canonical, need_text, plain, show, stamp

LEAD = "lead"
MAX_AWAITS = 80
POLLS = 8  # identical reads in a row, after which an agent counts as waiting


@dataclass
class Team:
    """A tree of tasks, and what goes wrong in it."""

    id: str
    label: str
    title: str
    children: dict[str, list[str]] = field(default_factory=dict)
    budget: int = 6
    endless: int = 0  # every task has this many subtasks, without end
    dies: str = ""
    finds_nothing: str = ""
    # For each agent that proposes an action, whether the person approves it.
    verdicts: dict[str, bool] = field(default_factory=dict)
    answers_reversed: bool = False

    def subtasks(self, name: str) -> list[str]:
        if not self.endless:
            return self.children.get(name, [])
        stem = "part" if name == LEAD else name
        return [f"{stem}.{n + 1}" for n in range(self.endless)]

    def task(self, name: str) -> dict[str, Any]:
        """An endless tree shows one level at a time."""
        below = self.subtasks(name)
        subtasks = [
            {"name": sub, "subtasks": []} if self.endless else self.task(sub) for sub in below
        ]
        return {"name": name, "subtasks": subtasks}

    def finding(self, name: str) -> str:
        return "" if name == self.finds_nothing else f"finding-{stamp(self.id, name)[:4]}"

    def action(self, name: str) -> str | None:
        return f"deploy {name}" if name in self.verdicts else None


class Request:
    """What an agent awaits. Its arguments are text, so that no two agents share an object."""

    def __init__(self, op: str, *args: Any) -> None:
        self.op, self.args, self.line = op, args, calling_line()
        self.awaited = False

    def __await__(self) -> Generator["Request", Any, Any]:
        self.awaited = True
        return (yield self)


class Agent:
    """One position in one agent's life. `request` is what it is waiting to do."""

    def __init__(
        self,
        program: Program,
        team: Team,
        name: str,
        allowance: int,
        history: tuple[tuple[Request, str], ...] = (),
    ) -> None:
        self.program, self.team, self.name, self.allowance = program, team, name, allowance
        self.history = history
        self._following: dict[str, Agent] = {}
        try:
            self.request = self._replay()
        except Crash as crash:
            self.request = Request("crash", crash)

    def after(self, reply: str) -> "Agent":
        """`reply` is JSON."""
        if reply not in self._following:
            history = (*self.history, (self.request, reply))
            self._following[reply] = Agent(
                self.program, self.team, self.name, self.allowance, history
            )
        return self._following[reply]

    def is_polling(self, value: str) -> bool:
        """Whether, given this value, it would only ask again, and so is waiting for a change."""
        later = self
        for _ in range(POLLS):
            later = later.after(value)
            if (later.request.op, later.request.args) != (self.request.op, self.request.args):
                return False
        return True

    def _replay(self) -> Request:
        if len(self.history) > MAX_AWAITS:
            message = f"{self.name} has awaited {MAX_AWAITS} times, so it was stopped"
            raise Crash("Runaway", message, self.history[-1][0].line)
        process = Process(self.program)
        made: list[Request] = []
        (agent,) = process.load("agent")
        coroutine = process.call(agent, self._ports(process, made), self.team.task(self.name))
        if not isinstance(coroutine, Coroutine):
            raise Crash("TypeError", "agent has to be an `async def`", None)
        try:
            request: Request = process.call(resume_agent, coroutine, None)
            for earlier, reply in self.history:
                if (request.op, request.args) != (earlier.op, earlier.args):
                    message = "given the same replies, it did something else. Avoid random values"
                    raise Crash("NotRepeatable", message, request.line)
                request = process.call(resume_agent, coroutine, json.loads(reply))
        finally:
            process.abandon(coroutine.close)
        for forgotten in made if request.op == "end" else []:
            if not forgotten.awaited:
                raise Crash("MissingAwait", f"me.{forgotten.op} needs `await`", forgotten.line)
        return request

    def _ports(self, process: Process, made: list[Request]) -> SimpleNamespace:
        def request(op: str, *args: object) -> Request:
            process.enter()
            made.append(Request(op, *args))
            return made[-1]

        def work() -> tuple[str, str | None]:
            process.enter()
            return self.team.finding(self.name), self.team.action(self.name)

        def spawn(subtask: object, allowance: object = 0) -> Request:
            name = plain(subtask).get("name") if isinstance(subtask, dict) else None
            if name not in self.team.subtasks(self.name):
                raise ValueError(f"spawn takes one of this task's subtasks, not {show(subtask)}")
            if type(plain(allowance)) is not int:
                raise TypeError(f"an allowance is a whole number, and this is {show(allowance)}")
            return request("spawn", name, allowance)

        return SimpleNamespace(
            is_lead=self.name == LEAD,
            allowance=self.allowance,
            work=work,
            spawn=spawn,
            wait=lambda child: request("wait", need_text(child, "a child's name")),
            read=lambda key: request("read", need_text(key, "a key")),
            write=lambda key, value: request("write", need_text(key, "a key"), as_json(value)),
            lock=lambda name: request("lock", need_text(name, "a lock's name")),
            unlock=lambda name: request("unlock", need_text(name, "a lock's name")),
            ask=lambda action: request("ask", need_text(action, "an action")),
            answer=lambda: request("answer"),
            apply=lambda action: request("apply", need_text(action, "an action")),
        )


def as_json(value: object) -> str:
    return canonical(plain(json.loads(json.dumps(value))))


def resume_agent(coroutine: Coroutine[Any, Any, Any], reply: object) -> Request:
    try:
        request = coroutine.send(reply)
    except StopIteration as end:
        return Request("end", as_json(end.value))
    if type(request) is not Request:
        error = TypeError("an agent can await only the methods of `me`")
        coroutine.throw(error)  # from inside, so that it names the reader's line
        raise error
    return request
