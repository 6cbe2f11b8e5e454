"""Lays out mkdocstrings' signatures. Its own formatting would make ruff a need of the build."""

import re

from markupsafe import Markup

_SIGNATURE = re.compile(r'(class="doc doc-heading">\s*<code[^>]*>)(.*?)(?=</code>)')
_PUNCTUATION = re.compile(r'(?<=<span class="p">)[^<]+')
_LINE_LENGTH = 80
_NEW_LINE = "\n   "  # the space after a comma completes the indent


def break_long_signatures(body: str) -> str:
    """Gives each parameter a line of its own, where the signature does not fit on one."""
    return _SIGNATURE.sub(lambda heading: heading[1] + _break(heading[2]), body)


def _break(signature: str) -> str:
    text = Markup(signature).striptags()
    if len(text) <= _LINE_LENGTH or "," not in text:
        return signature
    depth, closed = 0, False

    def lay_out(mark: str) -> str:
        nonlocal depth, closed
        depth += (mark in "([{") - (mark in ")]}")
        if closed:
            return mark
        if (mark, depth) == (")", 0):
            closed = True
            return "\n)"
        return mark + {("(", 1): _NEW_LINE + " ", (",", 1): _NEW_LINE}.get((mark, depth), "")

    return _PUNCTUATION.sub(lambda marks: "".join(map(lay_out, marks[0])), signature)
