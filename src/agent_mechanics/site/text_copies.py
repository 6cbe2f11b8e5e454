"""The site as text: a Markdown copy of each page, llms.txt and the search index."""

import json
import re
from pathlib import Path

from bs4 import BeautifulSoup
from markdownify import MarkdownConverter

from agent_mechanics.site.frame import RenderedPage
from agent_mechanics.site.search_index import index_sections

# Controls and drawings say nothing as text; each drawing has a text equivalent beside it.
_LEFT_OUT = {"svg", "button", "script", "template", "form", "textarea", "noscript"}
_LEFT_OUT_CLASSES = {"headerlink", "needs-js"}
# Generated from source code and from runs: too long for the index, and reached from other pages.
_NOT_INDEXED = ("source/", "evidence/")


def write_text_copies(pages: list[RenderedPage], site: Path) -> None:
    converter = MarkdownConverter(heading_style="ATX", bullets="-", escape_underscores=False)
    sections, listed = [], []
    for rendered in pages:
        soup, address = _readable_part(rendered.body), rendered.page.address
        markdown = converter.convert_soup(soup).strip() + "\n"
        (site / address / "index.md").write_text(markdown, encoding="utf-8")
        if not address.startswith(_NOT_INDEXED):
            listed.append(rendered)
            sections += index_sections(rendered, soup)
    (site / "assets" / "search-index.json").write_text(json.dumps(sections), encoding="utf-8")
    (site / "llms.txt").write_text(_llms_index(listed), encoding="utf-8")


def _readable_part(body: str) -> BeautifulSoup:
    # Highlighting is most of a page's markup, and none of its text.
    body = re.sub(r"(?s)<pre\b.*?</pre>", lambda pre: re.sub(r"</?span[^>]*>", "", pre[0]), body)
    soup = BeautifulSoup(body, "html.parser")
    for tag in soup.find_all(
        lambda tag: (
            tag.name in _LEFT_OUT
            or tag.has_attr("data-no-text")
            or not _LEFT_OUT_CLASSES.isdisjoint(tag.get_attribute_list("class"))
        )
    ):
        tag.extract()
    return soup


def _llms_index(pages: list[RenderedPage]) -> str:
    home = next(rendered for rendered in pages if not rendered.page.address)
    groups: dict[str, list[str]] = {}
    for rendered in sorted(pages, key=lambda rendered: rendered.page.address):
        group = rendered.page.folder.partition("/")[0] or "pages"
        entry = f"- [{rendered.title}]({rendered.page.address}index.md): {rendered.description}"
        groups.setdefault(group.capitalize(), []).append(entry)
    lists = "".join(f"\n## {name}\n\n" + "\n".join(rows) + "\n" for name, rows in groups.items())
    return (
        f"# Agent Mechanics\n\n> {home.description}\n\n"
        f"Add `index.md` to any page's address for its Markdown copy.\n{lists}"
    )
