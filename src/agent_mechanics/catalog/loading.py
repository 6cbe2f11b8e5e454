"""Reads YAML, JSON and front matter into models, with errors that name the file and field."""

import json
import re
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, StringConstraints, TypeAdapter, ValidationError

from agent_mechanics.errors import InputError
from agent_mechanics.probe.unique_keys import UniqueKeys

RouteId = Literal["stopping", "context", "permissions", "recovery", "graph"]
Slug = Annotated[str, StringConstraints(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$")]
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
WebAddress = Annotated[str, StringConstraints(pattern=r"^https://\S+$")]

T = TypeVar("T")

_FRONT_MATTER = re.compile(r"\A---\n(.*?\n)---\n", re.DOTALL)
_YamlLoader = type("_YamlLoader", (UniqueKeys, getattr(yaml, "CSafeLoader", yaml.SafeLoader)), {})


class Record(BaseModel):
    """A misspelt key is an error, never a silently missing fact."""

    model_config = ConfigDict(extra="forbid", frozen=True)


class DataError(InputError):
    def __init__(self, path: Path | str, field: str, problem: str) -> None:
        super().__init__(f"{path}: {field}: {problem}")


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        raise DataError(path, "file", f"cannot be read as UTF-8 text ({error})") from error


def load_data(path: Path, shape: type[T]) -> T:
    """A YAML or JSON file as `shape`, which is a model or a collection of models."""
    text = read_text(path)
    if path.suffix != ".json":
        return validate(path, _parse_yaml(path, text), shape)
    try:
        return validate(path, json.loads(text), shape)
    except json.JSONDecodeError as error:
        raise DataError(path, f"line {error.lineno}", error.msg) from error


def load_page(path: Path, shape: type[T], **known: Any) -> T:
    """A Markdown page's front matter as `shape`. `known` adds fields that its path implies."""
    match = _FRONT_MATTER.match(read_text(path))
    # The leading newline keeps YAML's line numbers equal to the file's.
    fields = _parse_yaml(path, "\n" + match[1]) if match else None
    if not isinstance(fields, dict):
        raise DataError(path, "front matter", "expected keys and values between two --- lines")
    return validate(path, {**fields, **known}, shape)


def load_pages(folder: Path, shape: type[T]) -> dict[str, T]:
    """Every page in a folder but its index, by id. A page's id is its file name."""
    pages = sorted(path for path in folder.glob("*.md") if path.stem != "index")
    return {path.stem: load_page(path, shape, id=path.stem) for path in pages}


def validate(path: Path, value: object, shape: type[T]) -> T:
    try:
        return TypeAdapter(shape).validate_python(value)
    except ValidationError as error:
        first = error.errors()[0]
        field = ".".join(str(part) for part in first["loc"]) or "top level"
        raise DataError(path, field, first["msg"]) from error


def _parse_yaml(path: Path, text: str) -> Any:
    try:
        return yaml.load(text, _YamlLoader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        place = f"line {mark.line + 1}" if mark else "file"
        raise DataError(path, place, getattr(error, "problem", None) or str(error)) from error
    except ValueError as error:  # a repeated key, or a date that does not exist
        raise DataError(path, "file", str(error)) from error
