"""Splits a shell command into the simple commands it runs, so that quoted text stays text."""

import re
from collections.abc import Iterator

_HEREDOC = re.compile(r"(?<!<)<<-?\s*['\"]?(\w+)['\"]?[^\n]*\n")
_TOKEN = re.compile(
    r"""(?P<comment>(?<!\S)\#[^\n]*)
      | (?P<redirect>\d*(?:>>|&>|>&|>|<+))
      | (?P<separator>[;&|\n()`]+|\$\()
      | (?P<word>(?:'[^']*+'|"(?:[^"\\]++|\\.)*+"|\\.|\$(?!\()|[^\s;&|()<>`$'"\\]++)++)""",
    re.VERBOSE | re.DOTALL,
)
_QUOTED = re.compile(r"""'([^']*)'|"((?:[^"\\]++|\\.)*+)"|\\(.)""", re.DOTALL)
_ASSIGNMENT = re.compile(r"\w+=")
_LAUNCHERS = {"sudo", "env", "time", "nohup", "exec", "command", "nice", "timeout", "xargs"}
_OPTIONS_WITH_VALUE = {"-u", "--user", "-g", "-I"}  # of launchers: sudo -u root, xargs -I {}
_KEYWORDS = {"if", "then", "else", "do", "while", "{", "!"}
_SHELLS = {"sh", "bash", "zsh", "dash"}


def simple_commands(command: str, depth: int = 0) -> Iterator[list[str]]:
    """Each command's words, starting at the program's name. A redirection stays as a word."""
    words: list[str] = []
    for token in _TOKEN.finditer(_without_heredocs(command).replace("\\\n", " ") + "\n"):
        if token.lastgroup == "separator":
            yield from _unwrapped(words, depth)
            words = []
        elif token.lastgroup != "comment":
            words.append(_QUOTED.sub(lambda part: part[part.lastindex or 0], token[0]))


def _unwrapped(words: list[str], depth: int) -> Iterator[list[str]]:
    start = 0
    for start, word in enumerate(words):
        is_option = start > 0 and (
            word.startswith("-")
            or word.rstrip("sm").isdigit()
            or words[start - 1] in _OPTIONS_WITH_VALUE
        )
        if not (word in _LAUNCHERS or word in _KEYWORDS or is_option or _ASSIGNMENT.match(word)):
            break
    else:
        return
    program, rest = words[start].rpartition("/")[2], words[start + 1 :]
    if program in _SHELLS and len(rest) > 1 and rest[0] in ("-c", "-lc", "-ec") and depth < 5:
        yield from simple_commands(rest[1], depth + 1)
    else:
        yield [program, *rest]


def _without_heredocs(command: str) -> str:
    kept, at = [], 0
    while opening := _HEREDOC.search(command, at):
        kept.append(command[at : opening.end()])
        closing = re.compile(rf"^\s*{opening[1]}$", re.MULTILINE).search(command, opening.end())
        at = closing.end() if closing else len(command)
    return "".join(kept) + command[at:]
