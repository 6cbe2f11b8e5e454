"""Named workers that run alongside their lead, exchange messages and pass questions upward."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from agent_mechanics.harness.loop import Agent
from agent_mechanics.harness.mechanism import Mechanism
from agent_mechanics.harness.ports import Answer
from agent_mechanics.harness.run import Run
from agent_mechanics.harness.subagents import (
    SpawnLimits,
    check_spawn_budget,
    child_report,
    spawn_child,
)
from agent_mechanics.harness.tool import Access, Tool, ToolError, tool


@dataclass
class Roster:
    """The team of one top run, which its members call `lead`."""

    members: dict[str, Run] = field(default_factory=dict)
    waiting: set[str] = field(default_factory=set)
    messages_sent: int = 0
    after_round: list[Callable[[], None]] = field(default_factory=list)

    def able_to_work(self) -> list[Run]:
        """The members that have not ended, and are not waiting for a message."""
        active = [member for member in self.members.values() if member.ending is None]
        return [member for member in active if member.inbox or member.name not in self.waiting]

    def play_round(self, agent: Agent) -> None:
        """Gives each of them one step, and tells the lead of any that ends."""
        for member in self.able_to_work():
            self.waiting.discard(member.name)
            agent.step(member)
            if member.ending:
                member.root.tell(child_report(member))
        for action in self.after_round:
            action()


@dataclass(frozen=True)
class _AskParent:
    """A child has no terminal. Its question goes up the tree, and the answer comes back down."""

    child: str
    parent: Run

    def ask(self, question: str) -> Answer:
        return self.parent.ask_person(f"{self.child} asks: {question}")


class Team(Mechanism):
    """Teammates take a step whenever the lead takes one, and keep going while it waits.

    Args:
        max_messages: For the whole team, so that two agents cannot thank each other for ever.
    """

    def __init__(self, agent: Agent, limits: SpawnLimits, max_messages: int = 50) -> None:
        self.agent = agent
        self.limits = limits
        self.max_messages = max_messages

    def tools(self) -> Iterable[Tool]:
        declare = tool(Access.INTERNAL, deadline=3600)
        # A deadline would cut a teammate's call short, and its next step would run it again.
        # So `wait` watches the clock between rounds, and its deadline is only a last resort.
        wait = tool(Access.INTERNAL, deadline=24 * 3600)(self.wait)
        return [declare(self.start_teammate), declare(self.send_message), wait]

    def on_start(self, run: Run) -> None:
        if run.job.parent:
            run.person = _AskParent(run.name, run.job.parent)
            run.tools.pop("start_teammate", None)

    def before_step(self, run: Run) -> None:
        if run is run.root:
            run.state(Roster).play_round(self.agent)

    def start_teammate(self, run: Run, name: str, task: str) -> str:
        """Start a named agent that works while you do."""
        members = run.state(Roster).members
        if name in (*members, run.name, "lead", "all") or not re.fullmatch(r"\w[\w-]*", name):
            raise ToolError(f"Choose another name than {name!r}: one unused word.")
        check_spawn_budget(run, 1, self.limits)
        members[name] = spawn_child(self.agent, run, name, task)
        return child_report(members[name]) if members[name].ending else f"Started {name}."

    def send_message(self, run: Run, to: str, text: str) -> str:
        """Write to a teammate, to `lead` or to `all`. No reply is owed."""
        roster = run.root.state(Roster)
        everyone = {"lead": run.root, **roster.members}
        others = {name: r for name, r in everyone.items() if r is not run and r.ending is None}
        if to != "all" and to not in others:
            raise ToolError(f"{to!r} is not here. You can reach: {', '.join(others) or 'nobody'}.")
        if roster.messages_sent >= self.max_messages:
            raise ToolError("The team has used all its messages.")
        roster.messages_sent += 1
        names = list(others) if to == "all" else [to]
        for name in names:
            others[name].tell(f"Message from {'lead' if run is run.root else run.name}: {text}")
        return f"Sent to {', '.join(names) or 'nobody'}."

    def wait(self, run: Run) -> str:
        """Do nothing until a message arrives or a teammate finishes."""
        roster = run.root.state(Roster)
        if run is not run.root:
            roster.waiting.add(run.name)
            return "Waiting for a message."
        until = run.ports.clock.now() + 3600
        while not run.inbox and roster.able_to_work():
            if run.ports.clock.now() >= until:
                return "An hour has passed, and the team is still at work."
            roster.play_round(self.agent)
        if run.inbox:
            return f"News: {run.inbox[0].text[:40]}"
        # Returning here is what keeps a circle of waits from being a deadlock.
        stuck = [name for name, member in roster.members.items() if member.ending is None]
        return " ".join(["Nobody is working.", *(f"{n} is waiting for a message." for n in stuck)])
