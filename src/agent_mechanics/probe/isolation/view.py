"""Works out which of the user's files a program needs in order to start, and shows only those."""

import contextlib
import fnmatch
import json
import os
import pwd
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urlsplit

# What lies beside a bin/ or shims/ folder and belongs to its programs.
_BESIDE_PROGRAMS = ("bin", "lib", "lib64", "libexec", "pyvenv.cfg", "versions", "installs")
_PRIVATE = (
    ".env", ".env.*", "*.env", ".envrc", ".netrc", ".npmrc", ".pypirc", ".git-credentials",
    ".ssh", ".aws", ".claude", ".claude.json", ".codex", ".hermes", ".openclaw", ".aider*",
)  # fmt: skip
_PROVIDED = tuple(map(Path, ("/proc", "/dev", "/sys", "/etc", "/run", "/probe")))
_SYSTEM = Path("/usr")


@dataclass(frozen=True)
class View:
    """`shown` paths are visible read-only. `hidden` ones lie within them and appear empty."""

    shown: tuple[Path, ...] = ()
    hidden: tuple[Path, ...] = ()
    writable: tuple[Path, ...] = ()  # only ever folders in the project's own cache


def needed_by(programs: Iterable[Path]) -> list[Path]:
    return sorted(filter(_may_show, {path for one in programs for path in _needed_by(one)}))


def view_of_command(
    words: Iterable[str], cwd: Path, search_path: str, shared: Iterable[Path]
) -> View:
    """The caller's folder, the programs on PATH and the files that the command names."""
    chosen = [cwd, *shared]
    projects = list(chosen)
    needed: list[Path] = []
    for folder in map(Path, search_path.split(os.pathsep)):
        if folder.is_absolute():
            needed += _installation(folder)
    for word in words:
        for part in {word, *re.split(r"[\s=:;'\"]+", word)}:
            named = part if part.startswith("/") else shutil.which(part, path=search_path)
            if named and os.path.isabs(named) and os.path.exists(named):  # noqa: PTH110, PTH117
                path = Path(os.path.normpath(named))
                needed += _needed_by(path)
                projects += [path if path.is_dir() else path.parent]
    for project in projects:
        needed += _python_environment(project / ".venv")
    shown = sorted(filter(_may_show, {*projects, *needed}))
    searched = (path for path in shown if path in chosen or not _holds_installed_files(path))
    hidden = {found for path in searched for found in _private_files(path.resolve())}
    return View(tuple(shown), tuple(sorted(hidden)))


def _holds_installed_files(path: Path) -> bool:
    return path.is_relative_to(_SYSTEM) or path.resolve().name in _BESIDE_PROGRAMS


def _private_files(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        depth = len(Path(parent).relative_to(folder).parts)
        for path in (Path(parent, name) for name in [*folders, *files]):
            # A virtual environment is sometimes called .env.
            if _is_private(path.name) and not os.access(path / "pyvenv.cfg", os.F_OK):
                yield path
        folders[:] = [n for n in folders if depth < 2 and n[0] != "." and n != "node_modules"]


_is_private = re.compile("|".join(map(fnmatch.translate, _PRIVATE))).match


def _may_show(path: Path) -> bool:
    """Never a whole home or temporary folder, nor one that contains either."""
    if not os.access(path, os.F_OK):
        return False
    guarded = [Path.home(), Path(tempfile.gettempdir()), Path("/tmp"), Path("/home")]
    with contextlib.suppress(KeyError):
        guarded.append(Path(pwd.getpwuid(os.getuid()).pw_dir))
    real = path.resolve()
    if any(folder.resolve().is_relative_to(real) for folder in guarded):
        return False
    return not any(real.is_relative_to(folder) for folder in _PROVIDED)


def _needed_by(program: Path, depth: int = 0) -> Iterator[Path]:
    """The program, what it links to, its interpreter, and the installation around each."""
    if depth > 8 or not program.is_file():
        return
    yield program
    yield from _installation(program.parent)
    real = program.resolve()
    yield from (folder for folder in real.parents if folder.name == "node_modules")
    if real != program:
        yield real.parent
        yield from _needed_by(real, depth + 1)
    with contextlib.suppress(OSError), program.open("rb") as file:
        if interpreter := re.match(rb"#!\s*(/\S+)", file.read(512)):
            yield from _needed_by(Path(os.fsdecode(interpreter[1])), depth + 1)


def _installation(folder: Path) -> Iterator[Path]:
    yield folder
    if folder.name in ("bin", "shims"):
        yield from (folder.parent / name for name in _BESIDE_PROGRAMS)
        if folder.name == "shims":
            yield from (folder.parent / name for name in ("version", "pyenv.d", "plugins"))
        yield from _python_environment(folder.parent)


def _python_environment(folder: Path) -> Iterator[Path]:
    """A virtual environment's base interpreter, and the sources of its editable installs."""
    with contextlib.suppress(OSError, ValueError):
        if home := re.search(r"(?m)^home *= *(/.*)", (folder / "pyvenv.cfg").read_text()):
            yield folder
            for base in (Path(home[1]), (folder / "bin" / "python").resolve().parent):
                yield from (base.parent / name for name in _BESIDE_PROGRAMS)
        for record in folder.glob("lib/*/site-packages/*.dist-info/direct_url.json"):
            origin = json.loads(record.read_text())
            if origin.get("dir_info", {}).get("editable"):
                yield Path(unquote(urlsplit(origin["url"]).path))
