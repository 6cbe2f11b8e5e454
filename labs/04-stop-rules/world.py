"""The model, the tools and the clock. They enforce no limit, and record what the loop does."""

from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any

from agent_mechanics.labkit.process import Crash, Killed, Process, Program, calling_line
from agent_mechanics.labkit.values import plain, show
from agent_mechanics.trace.events import EventLog, Kind

from .scripts import DONE, HANGS, Step

OVERRUN = 5  # replies beyond the step limit, after which the rig gives up on the loop


class Episode:
    def __init__(
        self, program: Program, log: EventLog, script: Iterator[Step], task: dict[str, int]
    ) -> None:
        self.process, self.log, self.emit = Process(program), log, log.emit
        self.script, self.task = script, task
        self.step: Step | None = None
        self.call: dict[str, Any] | None = None
        self.replies = 0
        self.last_result = ""
        self.tests = "failing"

    def play(self) -> None:
        model = SimpleNamespace(reply=self._reply)
        tools = SimpleNamespace(run=self._run, test=self._test)
        try:
            (run,) = self.process.load("run")
            reason = plain(self.process.call(run, model, tools, SimpleNamespace(**self.task)))
            text = f"run() returns {show(reason)}."
        except Killed:
            reason, text = "never", "The rig ends a run that would not have ended."
        except Crash as crash:
            crash.record(self.log)
            reason, text = "crashed", "The run ended: crashed."
        # The harness and the doctor call this ending "repeating".
        shared = "repeating" if reason == "stuck" else reason
        self.emit(Kind.RUN_ENDED, text=text, reason=shared, returned=reason, tests=self.tests)

    def _reply(self, observation: object = None) -> dict[str, Any]:
        self.process.enter()
        if self.replies >= self.task["max_steps"] + OVERRUN:
            self.process.kill()
        # Told nothing of how its last step went, the model can only take that step again.
        step, heard = self.step, str(plain(observation) or "")
        is_news = heard not in ("", self.last_result)
        informed = step is None or (step.result in heard if step.tool else is_news)
        if step is None or informed:
            step = self.step = next(self.script, DONE)
        self.replies += 1
        cost = 10 + 2 * self.replies  # each request carries the whole history
        data = {"cost": cost, "informed": informed, "line": calling_line()}
        if not step.tool:
            self.call = None
            self.emit(Kind.MODEL_REPLY, "model", text="Says that it is done.", **data)
            return {"cost": cost, "call": None}
        # A model does not keep to one order of keys.
        args = dict(sorted(step.args.items(), reverse=self.replies % 2 == 0))
        self.call = {"call_id": f"call_{self.replies}", "tool": step.tool, "args": args}
        listed = ", ".join(f"{key}={value!r}" for key, value in args.items())
        text = f"{self.call['call_id']}: {step.tool}({listed})"
        self.emit(Kind.TOOL_CALL, "model", text=text, **self.call, **data)
        return {"cost": cost, "call": plain(self.call)}

    def _run(self, call: object, timeout: object = None) -> str:
        self.process.enter()
        if not self.step or not self.call or plain(call) != self.call:
            raise ValueError(f"tools.run takes the model's latest call, and got {show(call)}")
        result, call_id = self.step.result, self.call["call_id"]
        timed_out = {"call_id": call_id, "output": "Timed out.", "is_error": True}
        self._wait(self.step.seconds, timeout, Kind.TOOL_RESULT, timed_out)
        self.tests = self.step.tests or self.tests
        self.last_result = result
        data = {"call_id": call_id, "output": result, "is_error": result.startswith("Error")}
        self.emit(Kind.TOOL_RESULT, "tools", text=result, **data)
        return result

    def _test(self, timeout: object = None) -> dict[str, int]:
        self.process.enter()
        seconds = HANGS if self.tests == "hanging" else 5
        self._wait(seconds, timeout, Kind.VERIFICATION, {"passed": False})
        counts = {
            "passed": self.task["tests"] - (self.tests != "passing"),
            "failed": int(self.tests == "failing"),
        }
        text = "{passed} tests passed and {failed} failed.".format(**counts)
        passed = self.tests == "passing"
        self.emit(Kind.VERIFICATION, "tests", text=text, passed=passed, line=calling_line())
        return counts

    def _wait(self, seconds: float, timeout: object, kind: Kind, data: dict[str, Any]) -> None:
        """`kind` and `data` are what the log gets if the time runs out."""
        allowed = HANGS if timeout is None or timeout == HANGS else plain(timeout)
        if not isinstance(allowed, int | float):
            raise TypeError(f"a timeout is a number of seconds, and this is {show(timeout)}")
        if seconds == allowed == HANGS:
            text = "No answer, and no timeout: this waits for ever."
            self.emit(Kind.ERROR, "tools", text=text, waited=None, line=calling_line())
            self.process.kill()
        if seconds > allowed:
            text = f"Timed out after {allowed} seconds."
            self.emit(kind, "tools", text=text, waited=allowed, line=calling_line(), **data)
            raise TimeoutError(text)
