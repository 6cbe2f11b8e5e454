"""YAML keeps the last of two equal keys, which would drop the first without a word."""

from typing import Any

import yaml
from yaml.constructor import SafeConstructor


class UniqueKeys(SafeConstructor):
    """Mixed into a loader, it raises ValueError at a repeated key."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen: list[object] = []
        for key, _ in node.value:
            if key.value in seen:
                raise ValueError(f"line {key.start_mark.line + 1} repeats {key.value}")
            seen.append(key.value)
        return super().construct_mapping(node, deep)
