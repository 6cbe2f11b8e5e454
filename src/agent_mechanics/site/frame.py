"""Puts the header, the side column and the security policy around a page's body."""

import base64
import hashlib
import html
from dataclasses import dataclass

from markupsafe import Markup

from agent_mechanics.catalog.routes import load_routes
from agent_mechanics.site.navigation import HEADER_LINKS, Link, neighbours
from agent_mechanics.site.page import Page

# Runs before the first paint, so that a chosen theme does not flash.
_THEME_SCRIPT = (
    'document.documentElement.classList.add("js");'
    'try{const t=localStorage.getItem("agent-mechanics:theme");'
    "if(t)document.documentElement.dataset.theme=t}catch{}"
)


def script_hash(script: str) -> str:
    """How a security policy names an inline script."""
    return "sha256-" + base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()


# A policy in a meta tag reaches only workers that start from a blob: address; see python.js.
SECURITY_POLICY = "; ".join(
    [
        "default-src 'self'",
        f"script-src 'self' 'wasm-unsafe-eval' '{script_hash(_THEME_SCRIPT)}'",
        "worker-src 'self' blob:",
        "style-src 'self' 'unsafe-inline'",
        "img-src 'self' data:",
        "object-src 'none'",
        "base-uri 'none'",
        "form-action 'self'",
    ]
)


@dataclass(frozen=True)
class Heading:
    anchor: str
    title: str  # HTML


@dataclass(frozen=True)
class RenderedPage:
    page: Page
    title: str
    headings: list[Heading]
    body: str

    @property
    def description(self) -> str:
        meta = self.page.meta
        text = meta.get("description") or meta.get("symptom") or f"{self.title}: Agent Mechanics."
        return html.unescape(str(text)).replace("`", "")


def frame(rendered: RenderedPage, site: dict[str, RenderedPage], runtime: str) -> str:
    """The whole document. `site` holds every page by address."""
    page = rendered.page
    links = {address: Link(address, other.title) for address, other in site.items()}
    return page.render(
        "page.html",
        title=Markup(rendered.title).striptags(),
        description=rendered.description,
        body=Markup(rendered.body),
        headings=[(heading.anchor, Markup(heading.title)) for heading in rendered.headings],
        header_links=HEADER_LINKS,
        routes=load_routes(page.content).values(),
        groups=neighbours(page, links),
        policy=Markup(SECURITY_POLICY),
        theme_script=Markup(_THEME_SCRIPT),
        runtime=runtime,
    )
