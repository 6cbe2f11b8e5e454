"""Any agent that a command line can start."""

import json
import os
import re
import shlex
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from agent_mechanics.errors import InputError
from agent_mechanics.probe.agents.base import Agent, Launch, Mode, Place, Setup
from agent_mechanics.probe.isolation.view import View, view_of_command
from agent_mechanics.probe.server.answers import Reply
from agent_mechanics.probe.server.requests import Request, ToolCall
from agent_mechanics.probe.server.variables import PLACEHOLDER_KEY as PLACEHOLDER_KEY
from agent_mechanics.probe.server.variables import sdk_variables

NO_RESUME_COMMAND = "No --resume-command was given."
_SET_BY_THE_PROBE = ("HOME", *sdk_variables(""))


class CommandAgent(Agent):
    """`command` is split as a shell would, then `{task}` and `{cwd}` are replaced in each word.

    `tool` and `args` name the call to make. With `{command}` in `args`, that tool is the shell.
    `env` holds names to pass on, or NAME=VALUE. `share` shows more folders, read-only.
    """

    patience = 60

    def __init__(
        self,
        command: str,
        *,
        resume_command: str | None = None,
        tool: str | None = None,
        args: Mapping[str, Any] | None = None,
        env: Sequence[str] = (),
        share: Sequence[Path] = (),
        cwd: Path | None = None,
        id: str = "command",
        version: str = "",
    ) -> None:
        if args is not None and not tool:
            raise InputError("--args needs --tool, to say which tool takes them.")
        for folder in share:
            if not folder.exists():
                raise InputError(f"Cannot share {folder}: it does not exist.")
        self.id, self.version = id, version
        self.command, self.resume_command = command, resume_command
        self.tool, self.args = tool, dict(args or {})
        self.cwd = (cwd or Path.cwd()).absolute()
        self._env_options, self._share = env, share
        self._env = {"PATH": os.environ.get("PATH", os.defpath), **dict(map(_variable, env))}
        self._is_shell = "{command}" in json.dumps(self.args)
        self.names_a_tool = bool(tool) and not self._is_shell
        self.cannot_resume = None if resume_command else NO_RESUME_COMMAND
        words = [
            word
            for line in (command, resume_command)
            if line is not None
            for word in self._argv(line, "")
        ]
        shared = [folder.absolute() for folder in share]
        self._view = view_of_command(
            [*words, *self._env.values()], self.cwd, self._env["PATH"], shared
        )

    def view(self) -> View:
        return self._view

    def launch(self, place: Place, task: str, mode: Mode) -> Launch:
        line = self.resume_command if mode == "resume" and self.resume_command else self.command
        argv = [*self._argv(line, task), *place.setup.flags]
        return Launch(argv, {**self._env, **sdk_variables(place.url)})

    def describe(self, setup: Setup) -> str:
        return self.command

    def selector(self) -> str:
        words = ["--command", self.command]
        if self.resume_command:
            words += ["--resume-command", self.resume_command]
        if self.tool:
            words += ["--tool", self.tool, "--args", json.dumps(self.args)]
        # Names only, since a value may be a secret.
        words += [word for name in self._env_options for word in ("--env", name.split("=")[0])]
        words += [word for folder in self._share for word in ("--share", str(folder))]
        return shlex.join(words)

    def shell(self, request: Request, command: str) -> Reply | None:
        if not self._is_shell:
            return super().shell(request, command)
        arguments = json.dumps(self.args).replace("{command}", json.dumps(command)[1:-1])
        return Reply(tool_calls=[ToolCall(self._listed_tool(request), json.loads(arguments))])

    def named_call(self, request: Request) -> ToolCall | None:
        return ToolCall(self._listed_tool(request), self.args) if self.names_a_tool else None

    def _listed_tool(self, request: Request) -> str:
        if not self.tool or not request.tool(self.tool):
            listed = ", ".join(tool.name for tool in request.tools) or "none"
            raise InputError(f"The agent has no tool called {self.tool!r}. It lists: {listed}.")
        return self.tool

    def _argv(self, line: str, task: str) -> list[str]:
        try:
            words = shlex.split(line)
        except ValueError as error:
            raise InputError(f"Cannot read the command {line!r}: {error}.") from error
        if not words:
            raise InputError("The command is empty.")
        values = {"{task}": task, "{cwd}": str(self.cwd)}
        words = [re.sub(r"\{(task|cwd)\}", lambda m: values[m[0]], word) for word in words]
        if re.match(r"\w+=", words[0]):
            raise InputError(f"The command starts with a variable. Use --env {words[0]} instead.")
        named = str(self.cwd / words[0]) if "/" in words[0] else words[0]
        program = shutil.which(named, path=self._env["PATH"])
        if not program:
            raise InputError(
                f"Cannot start the agent: {words[0]} was not found, or is not executable."
            )
        return [str(self.cwd / program), *words[1:]]


def _variable(option: str) -> tuple[str, str]:
    name, given, value = option.partition("=")
    if name in _SET_BY_THE_PROBE:
        raise InputError(f"--env {name}: the probe sets this variable itself.")
    if not name or (not given and name not in os.environ):
        raise InputError(f"--env {name}: no such variable is set.")
    return name, value if given else os.environ[name]
