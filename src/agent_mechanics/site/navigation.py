"""The header's links and the side column's lists."""

from dataclasses import dataclass

from agent_mechanics.catalog.chapters import load_layers
from agent_mechanics.catalog.failures import load_failures
from agent_mechanics.catalog.routes import load_routes
from agent_mechanics.site.page import Page


@dataclass(frozen=True)
class Link:
    address: str
    title: str
    hint: str = ""  # for the menu, which has room to say what a name means


HEADER_LINKS = [
    Link("map/", "Map", "The loop in one drawing"),
    Link("failures/", "Failures", "Find yours by symptom"),
    Link("labs/", "Labs", "Repair one in the page"),
    Link("chapters/", "Book", "A mechanism to a chapter"),
    Link("systems/", "Systems", "How real agents work"),
    Link("compare/", "Compare", "Their results, by job"),
    Link("probes/", "Probes", "Measure your agent"),
    Link("doctor/", "Doctor", "Examine a transcript"),
    Link("skill/", "Skill", "For your coding agent"),
]


def neighbours(page: Page, pages: dict[str, Link]) -> dict[str, list[Link]]:
    """The pages that belong with this one, under their headings."""
    section = page.address.partition("/")[0]
    if section == "chapters":
        return {
            layer: [pages[f"chapters/{chapter.id}/"] for chapter in chapters]
            for layer, chapters in load_layers(page.content).items()
        }
    routes = load_routes(page.content)
    if section == "failures" and page.id != "index":
        route = routes[page.meta["route"]]
        failures = load_failures(page.content).values()
        on_route = [pages[f"failures/{each.id}/"] for each in failures if each.route == route.id]
        return {f"{route.name} failures": on_route}
    if section in ("routes", "map", "failures"):
        return {"Routes": [Link(f"routes/{route.id}/", route.name) for route in routes.values()]}
    if section in ("labs", "systems", "probes", "skill"):
        inside = [
            link for address, link in sorted(pages.items()) if address.startswith(section + "/")
        ]
        return {section.capitalize(): inside} if len(inside) > 1 else {}
    return {}
