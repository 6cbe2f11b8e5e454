"""The book's own agent, in examples/reference-harness/, probed as any reader's `--command` is."""

import shlex
import sys
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from agent_mechanics.content import content_root
from agent_mechanics.errors import InputError
from agent_mechanics.live.bubblewrap import sandbox_problem
from agent_mechanics.probe.agents.base import Setup, remedy
from agent_mechanics.probe.agents.command import CommandAgent
from agent_mechanics.probe.agents.system import SYSTEM_PATH, System
from agent_mechanics.probe.installs import NEWEST

REFERENCE_HARNESS = "reference-harness"
_SDK = "anthropic"
_FLAGS = "--provider anthropic --model scripted-model"


def sdk_install_command(python: str) -> str:
    """Names the interpreter, since a bare `pip` may belong to another environment."""
    return shlex.join([python, "-m", "pip", "install", _SDK])


class ReferenceHarness(CommandAgent):
    """Runs the installed copy of this project, so there is nothing to pin."""

    patience = System.patience
    variants = (
        remedy(
            "verifier",
            "With a verifier",
            "false-done",
            "The docstring of Verifier, in harness/verification.py",
            flags=("--verify", "sh run-tests.sh"),
        ),
    )

    def __init__(self, release: str | None = None) -> None:
        installed, python = version("agent-mechanics"), Path(sys.executable)
        if release not in (None, NEWEST, installed):
            raise InputError(f"Only the installed reference harness, {installed}, can be probed.")
        if not find_spec(_SDK):
            install = sdk_install_command(sys.executable)
            raise InputError(f"The reference harness needs a model SDK. Run: {install}")
        if problem := sandbox_problem():
            raise InputError(f"The reference harness is measured with its sandbox, and {problem}.")
        program = f"{python.name} {{cwd}}/agent.py {_FLAGS}"
        super().__init__(
            f"{program} {{task}}",
            resume_command=f"{program} --resume {{task}}",
            env=[f"PATH={python.parent}:{SYSTEM_PATH}"],
            cwd=content_root() / "examples" / REFERENCE_HARNESS,
            id=REFERENCE_HARNESS,
            version=installed,
        )

    def describe(self, setup: Setup) -> str:
        command = f"python agent.py {_FLAGS} TASK {self.setting(setup)}".strip()
        return f"# in examples/{self.id}\n{command}"

    def setting(self, setup: Setup) -> str:
        return shlex.join(setup.flags)

    def selector(self) -> str:
        return f"--system {self.id}"
