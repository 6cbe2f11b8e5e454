"""Turns a folder of labs/ into its two one-file downloads, and the parts that the page runs."""

import importlib
import sys
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any, cast

from agent_mechanics.bundle.inline import inline_modules
from agent_mechanics.catalog.loading import read_text
from agent_mechanics.content import PACKAGE_ROOT, content_root
from agent_mechanics.errors import InputError
from agent_mechanics.labkit.rig import Rig
from agent_mechanics.labkit.terminal import RIG_MARKER
from agent_mechanics.labkit.values import stamp

_OPENING = f"""{RIG_MARKER}
#
# Run this file with Python 3.11 or later. It needs only the standard library.
# It exits 0 once every run holds and 1 until then, and writes its report to
# .agent-mechanics-lab/. Add --help for its options.
#
# Python runs your part once before it gets here, so a top-level sys.exit() ends
# the file ungraded. In CI, check the "status" that --json prints.
#
# The rig loads your part afresh for every run, so it starts by forgetting your names.
if __name__ == "__main__":
    from builtins import globals

    [globals().pop(name) for name in [*globals()] if name[:2] != "__"]

"""

_CLOSING = '''

def run_in_page(source: str) -> str:
    """What the lab's web page calls."""
    return grade_as_json(RIG, source)


if __name__ == "__main__":
    sys.exit(run_script(RIG, __file__))
'''


@dataclass(frozen=True)
class LabBundle:
    """A reader's part starts its download, so a line has one number in the page and the file."""

    exercise: str
    solution: str
    rig: str

    def file_with(self, readers_part: str) -> str:
        return f"{readers_part.rstrip()}\n\n\n{self.rig}"

    @property
    def exercise_file(self) -> str:
        return self.file_with(self.exercise)

    @property
    def solved_file(self) -> str:
        return self.file_with(self.solution)

    def execute(self) -> dict[str, Any]:
        """The rig's namespace, as the page has it."""
        namespace: dict[str, Any] = {"__name__": "lab_rig"}
        exec(compile(self.rig, "<rig>", "exec"), namespace)
        return namespace


def lab_ids(root: Path | None = None) -> list[str]:
    return sorted(path.parent.name for path in (root or content_root()).glob("labs/*/rig.py"))


def lab_folder(lab_id: str, root: Path | None = None) -> Path:
    known = lab_ids(root)
    if lab_id not in known:
        raise InputError(f"there is no lab {lab_id!r}; the labs are {', '.join(known)}")
    return (root or content_root()) / "labs" / lab_id


def bundle_lab(lab_id: str, root: Path | None = None) -> LabBundle:
    folder = lab_folder(lab_id, root)
    modules = inline_modules(folder / "rig.py", PACKAGE_ROOT / "labkit" / "terminal.py")
    return LabBundle(
        exercise=read_text(folder / "exercise.py"),
        solution=read_text(folder / "solution.py"),
        rig=_OPENING + modules + _CLOSING,
    )


def load_rig(lab_id: str, root: Path | None = None) -> Rig:
    """The lab's rig as ordinary modules, whose events are those of agent_mechanics.trace."""
    folder = lab_folder(lab_id, root)
    package = ModuleType(f"_lab_{stamp(str(folder))}")
    package.__path__ = [str(folder)]  # a lab's folder name is not one that Python can import
    sys.modules.setdefault(package.__name__, package)
    return cast(Rig, importlib.import_module(f"{package.__name__}.rig").RIG)
