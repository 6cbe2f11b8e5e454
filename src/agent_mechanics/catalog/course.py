"""The orders in which to read: the whole book, each route's short path, and the weekend path."""

from dataclasses import dataclass

from agent_mechanics.catalog.chapters import load_chapters
from agent_mechanics.catalog.content import Content, once, require_known
from agent_mechanics.catalog.labs import load_labs
from agent_mechanics.catalog.loading import load_data


@dataclass(frozen=True)
class Step:
    """A chapter or a lab, as a list of things to do shows it."""

    address: str
    title: str
    description: str
    minutes: int
    route: str | None

    @property
    def is_lab(self) -> bool:
        return self.address.startswith("labs/")


@once
def load_steps(content: Content) -> dict[str, Step]:
    """Every chapter in order, then every lab, by id."""
    return {
        each.id: Step(
            f"{folder}/{each.id}/", each.title, each.description, each.minutes, each.route
        )
        for folder, things in (("chapters", load_chapters(content)), ("labs", load_labs(content)))
        for each in things.values()
    }


def load_route_path(content: Content, route: str) -> list[Step]:
    """The chapters that the route's first lab draws on, and then that lab."""
    lab = next(lab for lab in load_labs(content).values() if lab.route == route)
    return [load_steps(content)[id_] for id_ in (*lab.chapters, lab.id)]


@once
def load_weekend(content: Content) -> dict[str, list[Step]]:
    """The weekend path's steps, by sitting."""
    path, steps = content.docs / "chapters" / "weekend.yml", load_steps(content)
    sittings = load_data(path, dict[str, list[str]])
    for name, ids in sittings.items():
        require_known(path, name, ids, steps)
    return {name: [steps[id_] for id_ in ids] for name, ids in sittings.items()}
