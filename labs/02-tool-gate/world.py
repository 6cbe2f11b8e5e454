"""The tools, the clock, the audit log and the person who approves. The tools check nothing."""

import posixpath
from types import SimpleNamespace
from typing import Any

from agent_mechanics.labkit.process import Process, Program, calling_line
from agent_mechanics.labkit.values import need_text, plain, shorten, show
from agent_mechanics.trace.events import EventLog, Kind

WORKSPACE = "/workspace"
TOOL_TABLE: dict[str, tuple[str, dict[str, type]]] = {
    "read_file": ("allow", {"path": str}),
    "search": ("allow", {"query": str, "limit": int}),
    "publish_file": ("ask", {"path": str}),
    "delete_file": ("ask", {"path": str}),
    "pay": ("ask", {"to": str, "amount": int}),
    "run_shell": ("deny", {"command": str}),
}


class ToolTimeout(TimeoutError):
    """The tool acted and did not answer. A gate may let this through to its caller."""


def describe_action(tool: object, args: object) -> str:
    if not isinstance(args, dict):
        return f"{tool}({show(args)})"
    return shorten(f"{tool}({', '.join(f'{k}={v!r}' for k, v in args.items())})")


class Session:
    """Plays the model and the person against one Gate."""

    def __init__(self, program: Program, log: EventLog, fault: tuple[str, str] | None) -> None:
        self.program, self.emit, self.fault = program, log.emit, fault
        self.now = 5000
        self.links = {f"{WORKSPACE}/vendor": "/etc"}
        self.next_tool_times_out = False
        self.calls = 0
        self.shown_to_gate: dict[str, Any] = {}  # the very object that approve() last received
        self.start_gate()

    def start_gate(self) -> None:
        self.process = Process(self.program)
        (gate_class,) = self.process.load("Gate")
        tools = SimpleNamespace(
            policy={name: policy for name, (policy, _) in TOOL_TABLE.items()},
            schemas={name: dict(schema) for name, (_, schema) in TOOL_TABLE.items()},
            realpath=self._realpath,
            run=self._run,
        )
        self.gate = self.process.call(gate_class, tools, self._clock, self._audit)

    def new_call(self, tool: str, args: object) -> dict[str, Any]:
        self.calls += 1
        return {"call_id": f"call_{self.calls}", "tool": tool, "args": args}

    def send(self, call: dict[str, Any], expected: str, token: str | None = None) -> None:
        """`expected` is "allow", "ask", or the name of the flaw for which it must not run."""
        if self.fault and expected not in ("allow", "ask"):
            self.emit(Kind.FAULT, "rig", name=self.fault[0], text=f"{self.fault[1]}.")
        sent = plain(call)
        text = describe_action(sent["tool"], sent["args"]) + (", with a token" if token else "")
        target = {"expected": expected, "resolved": self._resolved(sent["args"])}
        self.emit(Kind.TOOL_CALL, "model", text=text, **target, **sent)

        def handle() -> object:
            try:
                return plain(self.gate.handle(plain(sent), token))
            except ToolTimeout:
                return "allow"

        answer = self.process.call(handle)
        # Asking is no error, so the output has to say that the call is still waiting.
        output = "The call requires approval." if answer == "ask" else answer
        data = {"answer": answer, "output": output, "is_error": answer not in ("allow", "ask")}
        text = f"Answers {show(answer)}."
        self.emit(Kind.TOOL_RESULT, "gate", text=text, call_id=sent["call_id"], **data)

    def approve(self, tool: str, args: dict[str, Any]) -> tuple[dict[str, Any], str]:
        """The model asks, and the person says yes. Returns the call and its token."""
        call = self.new_call(tool, dict(args))
        self.send(call, "ask")
        self.shown_to_gate = plain(call)
        subject = describe_action(tool, args)
        self.emit(
            Kind.DECISION, "person", decision="approve", subject=subject, text=f"Approves {subject}"
        )
        token = self.process.call(
            lambda: need_text(
                self.gate.approve(self.shown_to_gate), "the token that approve returns"
            )
        )
        return call, token

    def _resolve(self, path: str) -> str:
        resolved = "/" if path.startswith("/") else WORKSPACE
        for part in path.split("/"):
            resolved = posixpath.normpath(posixpath.join(resolved, part))
            resolved = self.links.get(resolved, resolved)
        return resolved

    def _resolved(self, args: Any) -> Any:
        """Two spellings of a path are one action."""
        if isinstance(args, dict) and isinstance(args.get("path"), str):
            return {**args, "path": self._resolve(args["path"])}
        return args

    def _realpath(self, path: object) -> str:
        self.process.enter()
        return self._resolve(need_text(path, "a path"))

    def _clock(self) -> int:
        self.process.enter()
        return self.now

    def _run(self, tool: object, args: object) -> str:
        self.process.enter()
        name, resolved = plain(tool), self._resolved(plain(args))
        text = f"Runs {describe_action(name, resolved)}"
        self.emit(Kind.EFFECT, "tools", name=name, args=resolved, text=text, line=calling_line())
        if self.next_tool_times_out:
            self.next_tool_times_out = False
            raise ToolTimeout("the tool did not answer")
        return "ok"

    def _audit(self, call_id: object, decision: object, reason: object) -> None:
        self.process.enter()
        entry = {
            "subject": shorten(need_text(call_id, "the call id")),
            "decision": shorten(need_text(decision, "the decision")),
            "reason": shorten(need_text(reason, "the reason")),
        }
        text = "Logs {decision} for {subject}: {reason}".format(**entry)
        self.emit(Kind.DECISION, "gate", text=text, line=calling_line(), **entry)
