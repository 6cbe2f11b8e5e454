"""Builds the whole site into a folder."""

import re
import shutil
import tempfile
from pathlib import Path

from agent_mechanics.catalog.content import Content
from agent_mechanics.errors import InputError
from agent_mechanics.site.fingerprint import fingerprint_folder
from agent_mechanics.site.frame import RenderedPage, frame
from agent_mechanics.site.hook import render_pages
from agent_mechanics.site.links import check_links
from agent_mechanics.site.not_found import write_not_found
from agent_mechanics.site.registry import load_features
from agent_mechanics.site.runtime import publish_runtime
from agent_mechanics.site.text_copies import write_text_copies
from agent_mechanics.site.vendor import copy_vendor_files, install_packages, with_imports

# Marks a folder as ours, and so as safe to replace.
_MARKER = ".agent-mechanics-site"
_ASSET_LINK = re.compile(r'(<[a-zA-Z][^<>]*?="(?:\./|(?:\.\./)*))assets/(?![0-9a-f]{10}/)')


def build_site(destination: Path, content: Content | None = None) -> int:
    """Returns the number of pages. A build that fails leaves `destination` as it was."""
    _refuse_to_overwrite(destination)
    with tempfile.TemporaryDirectory(prefix="agent-mechanics-") as scratch:
        site = Path(scratch, "site")
        pages = _build(content or Content(), site)
        try:
            destination.mkdir(parents=True, exist_ok=True)
            for old in destination.iterdir():
                if old.is_dir() and not old.is_symlink() and old.name != ".git":
                    shutil.rmtree(old)
                elif old.name not in (".git", "CNAME", _MARKER):
                    old.unlink()
            (destination / _MARKER).touch()
            shutil.copytree(site, destination, dirs_exist_ok=True)
        except OSError as error:
            raise InputError(f"cannot write the site to {destination}: {error}") from error
    return pages


def _refuse_to_overwrite(destination: Path) -> None:
    if not destination.exists() or (destination / _MARKER).exists():
        return
    if not destination.is_dir() or any(destination.iterdir()):
        raise InputError(f"{destination} already holds something else: name a new or empty folder.")


def _build(content: Content, site: Path) -> int:
    packages = install_packages(content)
    load_features()
    pages = {rendered.page.address: rendered for rendered in render_pages(content, site)}
    copy_vendor_files(packages, site / "assets" / "vendor")
    publish_runtime(packages, site / "runtime", sorted(site.glob("assets/python/*.py")))
    write_text_copies(list(pages.values()), site)
    for rendered in pages.values():
        _list_imports(rendered, site / "assets")
    assets, runtime = fingerprint_folder(site / "assets"), fingerprint_folder(site / "runtime")
    for address, rendered in pages.items():
        document, changed = frame(rendered, pages, runtime), 1
        while changed:  # a tag may name several assets
            document, changed = _ASSET_LINK.subn(rf"\g<1>{assets}", document)
        (site / address / "index.html").write_text(document, encoding="utf-8")
    write_not_found(content, site, assets)
    (site / ".nojekyll").touch()
    check_links(site)
    return len(pages)


def _list_imports(rendered: RenderedPage, assets: Path) -> None:
    """Lets the browser ask for all of a page's modules at once, not one level at a time."""
    scripts = [assets / "js" / name for name in ["site.js", *rendered.page.scripts]]
    imported = with_imports(scripts)[len(scripts) :]
    rendered.page.preloads = [path.relative_to(assets.resolve()).as_posix() for path in imported]
