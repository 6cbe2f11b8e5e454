"""404.html, which a static host sends for any wrong address, at any depth."""

from pathlib import Path

from markupsafe import Markup

from agent_mechanics.catalog.content import Content
from agent_mechanics.site.frame import script_hash
from agent_mechanics.site.navigation import HEADER_LINKS
from agent_mechanics.site.page import templates


def write_not_found(content: Content, site: Path, assets: str) -> None:
    # Inline, because no relative address works until this script has found the site's root.
    script = (content.root / "overrides" / "not-found.js").read_text(encoding="utf-8")
    document = (
        templates(content)
        .get_template("not-found.html")
        .render(
            script=Markup(script),
            script_hash=script_hash(script),
            assets=assets,
            links=HEADER_LINKS,
        )
    )
    (site / "404.html").write_text(document, encoding="utf-8")
