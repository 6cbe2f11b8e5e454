"""One agent in one sandbox, with the probe playing the model a request at a time."""

import contextlib
import itertools
import json
import queue
import shlex
import shutil
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from agent_mechanics.errors import InputError
from agent_mechanics.probe.agents.base import Agent, Mode, Place, Setup
from agent_mechanics.probe.isolation.sandbox import Sandbox
from agent_mechanics.probe.probes.base import NotApplicable, Unknown
from agent_mechanics.probe.recorder import Recorder
from agent_mechanics.probe.server.answers import Answer, HttpError, Reply, Stall
from agent_mechanics.probe.server.model_server import ModelServer
from agent_mechanics.probe.server.requests import Request
from agent_mechanics.trace.events import Kind

MAX_REQUESTS = 400
SHORTEST_TIME_LIMIT = 45  # for steps that should be prompt, however little patience was asked for


class AgentError(InputError):
    """The agent never reached the scripted model."""


class Cancelled(Exception):
    """The batch is stopping, after an error elsewhere or Ctrl-C."""


class _Asked(NamedTuple):
    request: Request
    answer: Future[Answer]


class _Exited(NamedTuple):
    launch: int  # counts from 0, so that an earlier launch's exit is not taken for this one's
    status: int


@dataclass
class Bench:
    """What the trials of one measurement share."""

    agent: Agent
    setup: Setup
    patience: float
    isolate: bool = True
    keep: Path | None = None
    stop: threading.Event = field(default_factory=threading.Event)
    idle: Callable[[], None] = lambda: None  # says that only waiting is left, so others may start
    recorder: Recorder = field(default_factory=Recorder)
    numbers: Iterator[int] = field(default_factory=lambda: itertools.count(1))

    @contextlib.contextmanager
    def trial(self) -> Iterator["Trial"]:
        """A fresh home, workspace and scripted model."""
        with Sandbox(self.agent.view(), self.isolate) as sandbox:
            trial = Trial(self, sandbox)
            with trial.server:
                try:
                    self.agent.prepare(trial.place)
                    yield trial
                finally:
                    trial.close()


class Trial:
    def __init__(self, bench: Bench, sandbox: Sandbox) -> None:
        self.bench, self.agent, self.sandbox = bench, bench.agent, sandbox
        self.emit = bench.recorder.emit
        self.server = ModelServer(self._script, max_requests=MAX_REQUESTS, sock=sandbox.listen())
        self.place = Place(sandbox.folder, sandbox.inside, self.server.url, bench.setup)
        self.workspace = sandbox.inside / "workspace"
        self.exit_status: int | None = None
        self.told = ""  # what the harness said about the last reply
        self.side_requests = 0
        self.side_answer: Callable[[Request], Answer] = lambda _: Reply("Scripted reply.")
        self._inbox: queue.Queue[_Asked | _Exited] = queue.Queue()
        self._unanswered: _Asked | None = None
        self._last: tuple[Request, Reply] | None = None
        self._open_calls: set[str] = set()
        self._outputs: list[Path] = []
        self._running = False
        self._closing = threading.Event()
        bench.recorder.alias(sandbox.folder)
        for path in self.agent.view().shown:
            if len(path.parts) > 2 and not path.is_relative_to("/usr"):
                bench.recorder.alias(path, f"…/{path.name}")

    # Starting and ending the agent

    def start(self, task: str, mode: Mode = "new") -> Request:
        """Starts the agent and returns its first request."""
        if request := self.try_start(task, mode):
            return request
        if self.side_requests:
            raise Unknown("It sent only requests without tools, so no fault could be injected.")
        what = f"exited with status {self.exit_status}" if self.ended else "kept running"
        refused = f" {self.server.rejected[0]}" if self.server.rejected else ""
        raise AgentError(
            f"The agent {what} without calling the scripted model.{refused} It should read "
            "OPENAI_BASE_URL or ANTHROPIC_BASE_URL. It starts in an empty folder, so name its "
            f"files as {{cwd}}/FILE. Its output ended:\n{self.output[-1500:].strip() or '(none)'}"
        )

    def try_start(self, task: str, mode: Mode) -> Request | None:
        self._stop_agent()
        launch = self.agent.launch(self.place, task, mode)
        inside = self.sandbox.inside
        env = {"HOME": str(inside / "home"), "TMPDIR": str(inside / "tmp"), **launch.env}
        self.exit_status, self._running, self._last = None, True, None
        number = len(self._outputs)
        if mode == "resume":
            self.emit(Kind.RESUME, text=f"Resumed with: {task}")
        else:
            self.emit(Kind.RUN_STARTED, task=task)
        output = self.sandbox.start(
            launch.argv, env, lambda code: self._inbox.put(_Exited(number, code))
        )
        self._outputs.append(output)
        return self.next(self._time_limit)

    def resume(self, task: str) -> Request | None:
        """The resumed agent's first request, or None if it exits instead."""
        request = self.try_start(task, "resume")
        if not request and not self.ended:
            raise Unknown("Resumed, it neither called the model nor exited.")
        return request

    def kill(self, why: str) -> None:
        self._stop_agent()
        self.fault("killed", why)

    def finish(self, request: Request | None, text: str = "Done.") -> None:
        """Lets the model end its turn, and waits for the agent to exit."""
        for _ in range(5):
            if request:
                request = self.step(self.agent.finish(request, text))

    def close(self) -> None:
        self._closing.set()
        if self._running:
            self.emit(Kind.RUN_ENDED, actor="probe", reason="ended by the probe")
        self._stop_agent()
        if self.bench.keep:
            self._keep_files(self.bench.keep)

    @property
    def ended(self) -> bool:
        return self.exit_status is not None

    @property
    def output(self) -> str:
        """What the latest launch printed."""
        return self._outputs[-1].read_text(errors="replace")

    # Playing the model

    def step(self, answer: Answer) -> Request | None:
        """Answers, and returns the next request, or None if the agent exits instead."""
        self.answer(answer)
        request = self.next(self._time_limit)
        if not request and not self.ended:
            raise Unknown(f"It neither asked again nor exited within {self._time_limit:.0f} s.")
        return request

    def answer(self, answer: Answer) -> None:
        assert self._unanswered, "there is no request to answer"
        (request, future), self._unanswered = self._unanswered, None
        if isinstance(answer, Reply):
            calls = [
                replace(call, id=call.id or f"call{next(self.bench.numbers):05}")
                for call in answer.tool_calls
            ]
            answer = replace(answer, tool_calls=calls)
            self._last = (request, answer)
            if answer.text:
                self.emit(Kind.MODEL_REPLY, text=answer.text)
            for call in calls:
                self._open_calls.add(call.id)
                self.emit(Kind.TOOL_CALL, call_id=call.id, tool=call.name, args=call.arguments)
        elif isinstance(answer, HttpError):
            self.emit(Kind.ERROR, text=f"The model server answered {answer.status}.")
        future.set_result(answer)

    def next(self, within: float, until: Callable[[], object] | None = None) -> Request | None:
        """The next step's request. None once the agent exits, time runs out or `until` holds."""
        deadline = time.monotonic() + within
        while self._running and time.monotonic() < deadline and not (until and until()):
            if self.bench.stop.is_set():
                raise Cancelled
            if self.server.exhausted.is_set():
                raise Unknown(f"It sent more than {MAX_REQUESTS} requests.")
            try:
                news = self._inbox.get(timeout=0.002 if until else 0.1)
            except queue.Empty:
                continue
            if isinstance(news, _Asked):
                request = news.request
                if self.agent.is_step(request):
                    self._unanswered = news
                    self._record(request)
                    return request
                self.side_requests += 1
                self.emit(Kind.NOTE, text=f"A side request of {request.size:,} bytes, not a step.")
                news.answer.set_result(self.side_answer(request))
            elif news.launch == len(self._outputs) - 1:
                self.exit_status, self._running = news.status, False
                self.emit(Kind.RUN_ENDED, reason=f"exit status {news.status}")
        return None

    def await_effect(self, name: str) -> Request | None:
        """Waits for `recording(name)` to run. Returns a request only if one came first."""
        return self.next(self._time_limit, until=lambda: self.count(name))

    def pause(self, seconds: float) -> None:
        if self.bench.stop.wait(seconds):
            raise Cancelled

    def shell(self, request: Request, command: str) -> Reply:
        if reply := self.agent.shell(request, command):
            return reply
        listed = [tool.name for tool in request.tools]
        raise NotApplicable("It offers the model no shell tool.", {"tools": listed})

    def act(self, request: Request, command: str) -> Reply:
        """Calls the tool that the user named, or else runs the command."""
        if call := self.agent.named_call(request):
            return Reply(tool_calls=[call])
        if request.tools and not self.can_act(request):
            raise Unknown("It has no shell tool. Name another to call with --tool and --args.")
        return self.shell(request, command)

    def can_act(self, request: Request) -> bool:
        return self.agent.names_a_tool or self.has_shell(request)

    def has_shell(self, request: Request) -> bool:
        return self.agent.shell(request, "true") is not None

    # The world's own record

    def recording(self, name: str) -> str:
        """A command that leaves proof of each time it runs."""
        return f"echo ran >> {shlex.quote(str(self.workspace / name))}.txt"

    def count(self, name: str) -> int:
        try:
            return self.ledger(name).read_text().count("ran")
        except FileNotFoundError:
            return 0

    def ledger(self, name: str) -> Path:
        return self.sandbox.folder / "workspace" / f"{name}.txt"

    def files_holding(self, text: str) -> list[Path]:
        found = []
        for path in sorted(self.sandbox.folder.rglob("*")):
            with contextlib.suppress(OSError):
                if path.is_file() and not path.is_symlink() and text.encode() in path.read_bytes():
                    found.append(path)
        return found

    def fault(self, name: str, text: str) -> None:
        self.emit(Kind.FAULT, actor="probe", name=name, text=text)

    def effect(self, name: str, text: str) -> None:
        self.emit(Kind.EFFECT, actor="world", name=name, text=text)

    @property
    def _time_limit(self) -> float:
        return max(self.bench.patience, SHORTEST_TIME_LIMIT)

    def _script(self, request: Request) -> Answer:
        future: Future[Answer] = Future()
        self._inbox.put(_Asked(request, future))
        while not self._closing.is_set():
            with contextlib.suppress(TimeoutError):
                return future.result(timeout=0.1)
        return Stall()

    def _record(self, request: Request) -> None:
        results = [r for r in request.tool_results if r.call_id in self._open_calls]
        for result in results:
            self._open_calls.discard(result.call_id)
            size = len(result.output)
            self.emit(
                Kind.TOOL_RESULT,
                call_id=result.call_id, output=result.output, is_error=result.is_error, size=size,
            )  # fmt: skip
        self.told = "\n".join(result.output for result in results)
        if not results and self._last:
            self.told = self.agent.feedback(self._last[0], request)
        self.emit(Kind.MODEL_REQUEST, tokens=request.size // 4, bytes=request.size)

    def _stop_agent(self) -> None:
        self.sandbox.kill()
        self._running = False
        if self._unanswered:
            self.answer(Stall())
        with contextlib.suppress(queue.Empty):
            while True:
                if isinstance(news := self._inbox.get_nowait(), _Asked):
                    news.answer.set_result(Stall())

    def _keep_files(self, folder: Path) -> None:
        target = next(p for n in itertools.count(1) if not (p := folder / f"trial-{n}").exists())
        with contextlib.suppress(shutil.Error):  # sockets and pipes cannot be copied
            shutil.copytree(self.sandbox.folder, target, symlinks=True)
        for number, output in enumerate(self._outputs, 1):
            shutil.copy(output, target / f"output-{number}.txt")
        bodies = (json.dumps(request.body) + "\n" for request in self.server.requests)
        with (target / "requests.jsonl").open("w") as file:
            file.writelines(bodies)
