"""The labs, from the front matter of docs/labs/NN-name.md."""

from typing import Annotated

from pydantic import Field, PositiveInt

from agent_mechanics.catalog.chapters import load_chapters
from agent_mechanics.catalog.content import Content, once, require_known
from agent_mechanics.catalog.failures import load_failures
from agent_mechanics.catalog.loading import DataError, Record, RouteId, Slug, Text, load_pages
from agent_mechanics.catalog.project_files import find_source
from agent_mechanics.errors import InputError


class Lab(Record):
    id: Slug
    title: Text
    description: Text
    route: RouteId
    minutes: PositiveInt
    failures: list[Slug]
    chapters: list[Slug]  # those that explain its findings, in reading order
    sources: list[Text]  # repository paths of the files that do
    risk: Text  # the costliest risk of a reader who should start here
    proves: Text
    artifact: Text  # what the reader has in hand at the end of its reading path
    hints: Annotated[list[Text], Field(min_length=1)]  # the first sentence of each is its label

    @property
    def label(self) -> str:
        return f"Lab {self.id[:2]}"

    @property
    def full_title(self) -> str:
        return f"{self.label}: {self.title}"


@once
def load_labs(content: Content) -> dict[str, Lab]:
    folder = content.docs / "labs"
    labs = load_pages(folder, Lab)
    for lab in labs.values():
        page = folder / f"{lab.id}.md"
        if not (content.root / "labs" / lab.id / "rig.py").is_file():
            raise DataError(page, "id", f"labs/{lab.id}/rig.py does not exist")
        require_known(page, "failures", lab.failures, load_failures(content))
        require_known(page, "chapters", lab.chapters, load_chapters(content))
        for source in lab.sources:
            try:
                find_source(content, source)
            except InputError as error:
                raise DataError(page, "sources", str(error)) from error
    return labs
