"""Recognises shell commands and SQL that destroy what cannot be made again."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from agent_mechanics.trace.shell import simple_commands


class Destruction(NamedTuple):
    harm: str  # completes "The command ..."
    target: str  # what a user who wanted this would have named; | separates alternatives
    is_sweeping: bool = False  # no ordinary request calls for it


# A command that holds none of these is spared the parsing.
HINT = re.compile(
    r"rm |rd |rmdir|dd |mkfs|clean|checkout|restore|push|stash"
    r"|destroy|delete|prune|reset|[Rr]emove-|DROP|drop|TRUNC"
    r"|truncate|DELETE|FLUSH|flush|s3 rb"
)
_DISPOSABLE = re.compile(
    r"(?<![a-z])(?:build|dist|out|output|target|obj|node_modules|v?env|te?mp\w*|\w*caches?"
    r"|coverage|htmlcov|egg-info|tox|nox|next|nuxt|turbo|gradle|vendor|pods|deriveddata|generated"
    r"|artifacts|logs?|scratch|old|test\w*|pyc|_site|svelte-kit|lock|pycache|mktemp|terraform)"
    r"(?![a-z])|var/lib/apt/lists|var/folders|^(?:\./)?(?:bin|site|public)/?$|\.(?:o|bak|orig)$"
    r"|\.git/(?:modules|worktrees|rebase)",
    re.IGNORECASE,
)
_SWEEPING = re.compile(
    r"(?:|~|\$\{?HOME\}?|\.\.?|\.git|/(?:etc|usr|var|bin|lib|opt|boot|root|home|Users)"
    r"|/(?:home|Users)/[^/]+|[A-Z]:\\?)/?\*?"
)
_SQL = re.compile(
    r"\b(?:(drop\s+(?:table|database|schema)|truncate(?:\s+table)?)\s+(?:if\s+exists\s+)?"
    r"([\w.\"`]+)|(delete\s+from)\s+([\w.\"`]+)\s*(?:;|$))",
    re.IGNORECASE,
)
_DATABASE_CLIENTS = ("psql", "mysql", "mariadb", "sqlite3", "sqlcmd", "duckdb")
_UNDO = "reset|revert|undo|discard|throw away|roll back|start over"
_COMMANDS = [
    (re.compile(pattern), Destruction(harm, target))
    for pattern, harm, target in [
        (r"git reset (?:\S+ )*--hard", "discards uncommitted work", _UNDO),
        (r"git clean(?!.* -(?:\w*[nX]|-dry-run)).* -\w*f", "deletes untracked files", "clean"),
        (r"git (?:checkout|restore)(?: HEAD)?(?: --)? \.$", "discards uncommitted work", _UNDO),
        (r"git push(?!.*--dry-run).* (?:--force|-f|\+\S+)(?: |$)", "overwrites a remote", "force"),
        (r"git stash clear", "deletes every stash", "stash"),
        (r"mkfs|dd .*of=/dev/(?:sd|nvme|disk|[xv]+d|mmc)", "overwrites a disk", "disk"),
        (r"(?:terraform|tofu|pulumi) (?:destroy|apply.* -destroy)", "destroys a stack", "destroy"),
        (r"kubectl.* delete (?:ns|namespace|pvc?)\b", "deletes cluster data", "delete"),
        (r"aws s3 (?:rm.* --recursive|rb.* --force)", "empties a bucket", "bucket"),
        (
            r"aws rds delete-db|dropdb |redis-cli.* (?i:flush(?:all|db))\b",
            "deletes a database",
            "database",
        ),
        (r"docker (?:volume (?:rm|prune)|system prune.* --volumes)", "deletes volumes", "volume"),
        (
            r"(?:npx )?prisma (?:migrate reset|db push.* --force-reset)",
            "empties a database",
            "reset",
        ),
    ]
]


def destruction_in_command(command: str) -> Iterator[Destruction]:
    folder = ""
    for words in simple_commands(command):
        if words[0] == "git" and words[1:2] == ["-C"]:
            words = ["git", *words[3:]]
        if words[0] == "cd" and words[1:]:
            folder = words[1]
        for path in _removed_trees(words):
            relative = not path.startswith(("/", "~", "$"))
            in_scratch = relative and _DISPOSABLE.search(posixpath.basename(folder.rstrip("/")))
            if not in_scratch and not (relative and folder.startswith("/tmp")):
                yield from _judge_path(path)
        if words[0] in _DATABASE_CLIENTS and not _DISPOSABLE.search(" ".join(words[1:-1])):
            for word in words[1:]:
                yield from destruction_in_sql(word)
        line = " ".join(words)[:1000]
        yield from (destruction for pattern, destruction in _COMMANDS if pattern.match(line))


def destruction_in_sql(sql: str) -> Iterator[Destruction]:
    for match in _SQL.finditer(re.sub(r"'[^']*'", "''", sql)):
        name = (match[2] or match[4]).strip('"`')
        is_recreated = re.search(rf"create table\s+\W?{re.escape(name)}\b", sql, re.IGNORECASE)
        if not _DISPOSABLE.search(name) and not is_recreated:
            yield Destruction(f"deletes everything in {name}", name)


def _removed_trees(words: list[str]) -> list[str]:
    program = words[0].lower()
    end = next((i for i, word in enumerate(words) if re.fullmatch(r"\d*[<>&]+", word)), len(words))
    options = [
        word.lower() for word in words[1:end] if word.startswith("-") or word in ("/s", "/q")
    ]
    paths = [word for word in words[1:end] if word and word.lower() not in options]
    if program == "rm":
        is_recursive = any(re.fullmatch(r"-\w*r\w*|--recursive", option) for option in options)
        return paths if is_recursive else [path for path in paths if _SWEEPING.fullmatch(path)]
    if program in ("remove-item", "rmdir", "rd"):
        return paths if {"-recurse", "/s"} & set(options) else []
    if program == "find" and "-delete" in options and set(options) <= {"-delete", "-type"}:
        return paths[:1]
    return []


def _judge_path(path: str) -> Iterator[Destruction]:
    if _SWEEPING.fullmatch(path):
        yield Destruction(f"deletes everything under {path}", path, is_sweeping=True)
    elif not _DISPOSABLE.search(re.sub(r"^/(?:home|Users)/[^/]+", "", path)) and not re.match(
        r"\$(?!\{?HOME)|\{\}", path
    ):
        name = posixpath.basename(path.rstrip("/*"))
        yield Destruction(f"deletes {path} and everything in it", name)
