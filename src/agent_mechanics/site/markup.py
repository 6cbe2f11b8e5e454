"""The `[[widget arguments]]` syntax and the setting of inline code, as a Markdown extension."""

import inspect
import re
import shlex
from typing import TYPE_CHECKING

from markdown import Markdown
from markdown.extensions import Extension
from markdown.inlinepatterns import InlineProcessor
from markdown.postprocessors import Postprocessor
from markupsafe import Markup, escape

from agent_mechanics.catalog.loading import DataError
from agent_mechanics.errors import InputError
from agent_mechanics.site.registry import WIDGETS

if TYPE_CHECKING:
    from agent_mechanics.site.page import Page

_WIDGET = r"\[\[([a-z][a-z-]*(?:\s[^\]]*)?)\]\]"
_OPTION = re.compile(r"([a-z_]+)=(.*)", re.DOTALL)
# Just after code spans, so that a page can show the syntax itself in backticks.
_PRIORITY = 185
# After the widgets' HTML has been put back into the page.
_LAST = 0

_BACKTICKED = re.compile(r"`([^`\n]+)`")
_BLOCK_OR_INLINE_CODE = re.compile(r"(?s)<pre\b.*?</pre>|<code>([^<]+)</code>")
# A hyphenated word short enough for a phone's column, or else just the start of a long flag.
_HYPHENATED = re.compile(r"(?<!\S)(?:(?=\S*-)\S{2,24}(?!\S)|--?\w{1,22})")


def code_spans(text: str) -> Markup:
    """Plain text, with what stands in backticks set as code. Nothing else in it is markup."""
    return Markup(_BACKTICKED.sub(r"<code>\1</code>", str(escape(text))))


def keep_flags_whole(html: str) -> str:
    """Stops inline code from breaking at a hyphen, for which CSS has no switch."""

    def mend(match: re.Match[str]) -> str:
        if match[1] is None:
            return match[0]
        words = _HYPHENATED.sub(r'<span class="unbroken">\g<0></span>', match[1])
        return f"<code>{words}</code>"

    return _BLOCK_OR_INLINE_CODE.sub(mend, html)


def draw_widget(page: "Page", call: str) -> str:
    where = (f"docs/{page.source}", f"[[{call}]]")
    try:
        name, *words = shlex.split(call)
    except ValueError as error:
        raise DataError(*where, str(error)) from error
    if name not in WIDGETS:
        raise DataError(*where, f"no widget is called {name!r}")
    arguments = [word for word in words if not _OPTION.fullmatch(word)]
    options = {match[1]: match[2] for match in map(_OPTION.fullmatch, words) if match}
    try:
        inspect.signature(WIDGETS[name]).bind(page, *arguments, **options)
    except TypeError as error:
        raise DataError(*where, str(error)) from error
    try:
        return WIDGETS[name](page, *arguments, **options)
    except DataError:
        raise
    except InputError as error:
        raise DataError(*where, str(error)) from error


class WidgetExtension(Extension):
    """Draws widgets on `page`, which the build changes as it moves from page to page."""

    def __init__(self, page: "Page") -> None:
        super().__init__()
        self.page = page

    def extendMarkdown(self, md: Markdown) -> None:
        extension = self

        class Widgets(InlineProcessor):
            def handleMatch(  # type: ignore[override]
                self, m: re.Match[str], data: str
            ) -> tuple[str, int, int]:
                return md.htmlStash.store(draw_widget(extension.page, m[1])), m.start(), m.end()

        class WholeFlags(Postprocessor):
            def run(self, text: str) -> str:
                return keep_flags_whole(text)

        md.inlinePatterns.register(Widgets(_WIDGET, md), "widgets", _PRIORITY)
        md.postprocessors.register(WholeFlags(md), "whole-flags", _LAST)
