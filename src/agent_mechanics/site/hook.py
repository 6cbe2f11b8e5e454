"""The only module that knows MkDocs. It hands each step of a build to code that does not."""

import logging
from pathlib import Path

from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException
from mkdocs.plugins import BasePlugin
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page as MkDocsPage

from agent_mechanics.catalog.content import Content
from agent_mechanics.errors import InputError
from agent_mechanics.site.frame import Heading, RenderedPage
from agent_mechanics.site.markup import WidgetExtension
from agent_mechanics.site.page import Page
from agent_mechanics.site.registry import FILE_MAKERS, LAYOUTS
from agent_mechanics.site.signatures import break_long_signatures
from agent_mechanics.site.tables import fit_tables
from agent_mechanics.site.terms import TermsExtension


class _Hook(BasePlugin):  # type: ignore[type-arg, no-untyped-call]
    def __init__(self, content: Content) -> None:
        self.content = content
        self.widgets = WidgetExtension(Page(content, "index.md"))
        self.rendered: list[RenderedPage] = []

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        for make_files in FILE_MAKERS:
            for address, contents in make_files(self.content):
                if address.endswith(".md") and not address.startswith("downloads/"):
                    files.append(File.generated(config, address, content=contents))
                else:
                    files.append(_Download.generated(config, address, content=contents))
        return files

    def on_page_markdown(
        self, markdown: str, /, *, page: MkDocsPage, config: MkDocsConfig, files: Files
    ) -> str:
        ours = self.widgets.page = Page(self.content, page.file.src_uri, dict(page.meta))
        if ours.folder in LAYOUTS and ours.id != "index":
            return LAYOUTS[ours.folder](ours, markdown)
        return markdown

    def on_page_content(
        self, html: str, /, *, page: MkDocsPage, config: MkDocsConfig, files: Files
    ) -> str:
        top = list(page.toc)
        sections = top[0].children if len(top) == 1 else top
        headings = [Heading(section.id, section.title) for section in sections]
        # Code may scroll sideways, and what scrolls must be reachable by keyboard.
        body = fit_tables(break_long_signatures(html)).replace("<pre>", '<pre tabindex="0">')
        title = str(page.meta.get("title") or (top[0].title if top else page.title))
        self.rendered.append(RenderedPage(self.widgets.page, title, headings, body))
        return html


class _Download(File):
    """A file that is published as it is, even when its name ends in .md."""

    def is_documentation_page(self) -> bool:
        return False


class _Warnings(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.messages.append(record.getMessage())


def render_pages(content: Content, destination: Path) -> list[RenderedPage]:
    """Copies the static files to `destination`, and returns each page's body as HTML."""
    hook, warnings, logger = _Hook(content), _Warnings(), logging.getLogger("mkdocs")
    logger.addHandler(warnings)
    try:
        config = load_config(str(content.root / "mkdocs.yml"), site_dir=str(destination))
        config.plugins["agent-mechanics"] = hook
        extensions = [hook.widgets, TermsExtension(lambda: hook.widgets.page)]
        config.markdown_extensions.extend(extensions)  # type: ignore[arg-type]
        build(config)
    except MkDocsException as error:
        raise InputError("\n".join([*warnings.messages, error.format_message()])) from error
    finally:
        logger.removeHandler(warnings)
    if warnings.messages:
        raise InputError("\n".join(warnings.messages))
    for sitemap in destination.glob("sitemap.xml*"):
        sitemap.unlink()  # it is empty, since the build is not told the site's address
    return hook.rendered
