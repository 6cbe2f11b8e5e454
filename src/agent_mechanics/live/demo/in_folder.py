"""Plays a chapter's own scenario with a real model, and with its files in a real folder."""

import posixpath
from collections.abc import Iterator, MutableMapping
from dataclasses import replace
from pathlib import Path
from typing import cast

from agent_mechanics.harness.ports import Model
from agent_mechanics.harness.settings import Settings
from agent_mechanics.live.disk import RealDisk
from agent_mechanics.scenarios.book import load, mechanisms_for
from agent_mechanics.scenarios.scenario import Outcome
from agent_mechanics.sim.world import World
from agent_mechanics.trace.events import Kind
from agent_mechanics.trace.verdict import Verdict, unknown


class _FolderAsRoot(MutableMapping[str, str]):
    """The simulated disk's files. Its `/` is the folder, so no path leads out."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.disk = folder, RealDisk()

    def _real(self, path: str) -> str:
        return str(self.folder / posixpath.normpath(f"/{path}").lstrip("/"))

    def __getitem__(self, path: str) -> str:
        if not self.disk.exists(self._real(path)):
            raise KeyError(path)
        return self.disk.read(self._real(path))

    def __setitem__(self, path: str, text: str) -> None:
        if self._real(path) == str(self.folder):
            raise IsADirectoryError(path)
        self.disk.write(self._real(path), text)

    def __delitem__(self, path: str) -> None:
        if not self.disk.exists(self._real(path)):
            raise KeyError(path)
        self.disk.delete(self._real(path))

    def __iter__(self) -> Iterator[str]:
        return (path.removeprefix(str(self.folder)) for path in self.disk.files(str(self.folder)))

    def __len__(self) -> int:
        return len(self.disk.files(str(self.folder)))


def play_in_folder(slug: str, mechanism_on: bool, folder: Path, model: Model | None) -> Outcome:
    """The shell stays the simulated one, which starts no process."""
    scenario = load(slug)
    worlds: list[World] = []

    def build(world: World) -> Settings:
        world.disk.contents = cast(dict[str, str], _FolderAsRoot(folder))
        worlds.append(world)
        return scenario.build(world)

    def check(world: World) -> Verdict:
        try:
            return scenario.check(world)
        except (LookupError, ValueError):  # it looks for something that the model never did
            return unknown("The run took a course that the chapter's check cannot judge.")

    outcome = replace(scenario, build=build, check=check).play(
        mechanisms_for(slug, mechanism_on), model
    )
    if not worlds[0].events(Kind.FAULT):  # the fault was a mistake that only the script marks
        found = check(worlds[0]).message
        return replace(outcome, verdict=unknown(f"No fault was injected. The check found: {found}"))
    return outcome
