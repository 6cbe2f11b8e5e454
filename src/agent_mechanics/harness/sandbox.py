"""Limits what a call can reach, whatever the model has been persuaded to want."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from agent_mechanics.harness.mechanism import Mechanism
from agent_mechanics.harness.messages import UNTRUSTED_LABEL, Message, ToolCall
from agent_mechanics.harness.ports import Confinement
from agent_mechanics.harness.run import Run, is_within
from agent_mechanics.harness.tool import Access, Refused, Tool, tool
from agent_mechanics.harness.workspace_tools import run_command


class Sandbox(Mechanism):
    """One boundary for commands and file tools: write in the working folder, and read no secret.

    The shell port enforces it on commands. File tools run in the harness's own process, so their
    resolved paths are checked here. The only way out is `shell_unconfined`, which counts as
    irreversible and so needs approval. Once untrusted text has been read, that way and the
    network are both closed, because any later call may be an attacker's.

    Args:
        secrets: Files and folders to hide.
        network: Whether commands may use the network, until untrusted text has been read.
    """

    def __init__(self, secrets: Sequence[str] = (), network: bool = False) -> None:
        self.secrets = secrets
        self.network = network

    def tools(self) -> Iterable[Tool]:
        return [shell_unconfined]

    def on_start(self, run: Run) -> None:
        hidden = tuple(run.root.locate(path) for path in self.secrets)
        run.root.tainted |= UNTRUSTED_LABEL in run.job.task
        run.confinement = Confinement((run.locate("."),), hidden, self.network)
        _close_network_if_tainted(run)
        if "shell" not in run.tools:  # an agent that was given no shell does not get one here
            run.tools.pop("shell_unconfined", None)

    def check_call(self, run: Run, call: ToolCall) -> None:
        assert run.confinement is not None
        _close_network_if_tainted(run)
        if run.root.tainted and call.name == "shell_unconfined":
            raise Refused("This run has read untrusted text, so it cannot leave the sandbox.")
        if "path" in call.args:
            path = run.locate(str(call.args["path"]))
            writes = run.tools[call.name].access is not Access.READ
            if is_within(path, *run.confinement.hidden):
                raise Refused(f"The sandbox hides {path}.")
            if writes and not is_within(path, *run.confinement.writable):
                raise Refused(f"The sandbox allows writes only in {run.cwd}, and this is {path}.")

    def after_tool(self, run: Run, call: ToolCall, result: Message) -> Message:
        if call.name in run.tools and run.tools[call.name].untrusted:
            run.root.tainted = True
            # The label is a courtesy to the model. The boundary holds whether or not it is heeded.
            result = replace(result, text=f"{UNTRUSTED_LABEL}\n{result.text}")
        _close_network_if_tainted(run)
        return result

    def before_finish(self, run: Run) -> None:
        _close_network_if_tainted(run)

    def on_end(self, run: Run) -> None:
        _close_network_if_tainted(run)


def _close_network_if_tainted(run: Run) -> None:
    """Any run in the tree can taint it, and hooks and the verifier run commands between calls."""
    if run.root.tainted and run.confinement:
        run.confinement = replace(run.confinement, network=False)


@tool(Access.IRREVERSIBLE)
def shell_unconfined(run: Run, command: str, why: str) -> str:
    """Run one command outside the sandbox, if a person approves."""
    return run_command(run, command, confinement=None)
