"""Read a YAML file into a model, and name the line of whatever is wrong with it."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from copydesk.article.source import read_text
from copydesk.core.errors import BadInput, PolicyError

Model = TypeVar("Model", bound=BaseModel)


def load_yaml(path: Path, shape: type[Model]) -> Model:
    """Validate the file as `shape`, or raise a `PolicyError` that reads `file:line: cause`."""
    try:
        loader = yaml.SafeLoader(with_plain_spaces(read_text(path)))
        root = loader.get_single_node()
        _refuse_repeated_keys(root)
        data = None if root is None else loader.construct_document(root)
    except BadInput as error:
        raise PolicyError(str(error)) from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        problem = str(error.problem).replace(r"character '\t'", "a tab (indent with spaces)")
        raise PolicyError(f"{path}:{line}: not valid YAML: {problem}") from None
    except (yaml.YAMLError, ValueError, LookupError, AttributeError, RecursionError) as error:
        raise PolicyError(f"{path}: not valid YAML: {str(error).splitlines()[0]}") from None
    try:
        return shape.model_validate({} if data is None else data)
    except ValidationError as error:
        first = error.errors()[0]
        line = _line_of(root, first["loc"])
        raise PolicyError(f"{path}:{line}: {describe(error, shape)}") from None


def line_of(path: Path, place: Sequence[str | int]) -> int:
    """The line of a key, in a file that `load_yaml` has read."""
    return _line_of(yaml.compose(with_plain_spaces(read_text(path)), yaml.SafeLoader), place)


def with_plain_spaces(text: str) -> str:
    """The same text at the same offsets, with no no-break space in its layout."""
    # Text pasted from a web page indents with no-break spaces, which YAML takes for letters.
    layout = r"(?m)^[ \xa0-]*(?:[\w-]+:[ \xa0]*)?"
    return re.sub(layout, lambda match: match[0].replace("\xa0", " "), text)


def describe(error: ValidationError, shape: type[BaseModel]) -> str:
    """The first problem, in words for the person who wrote the file."""
    first = error.errors()[0]
    key = ".".join(map(str, first["loc"]))
    if first["type"] == "extra_forbidden":
        near = get_close_matches(str(first["loc"][-1]), _keys_beside(shape, first["loc"]), n=1)
        return f"unknown key {key}" + (f"; did you mean {near[0]}?" if near else "")
    if first["type"] == "missing":
        return f"{key} is required"
    if first["type"] == "value_error":
        message = first["msg"].removeprefix("Value error, ")
    else:
        nested = first["type"] in ("model_type", "dict_type")
        wanted = "should hold `key: value` lines" if nested else first["msg"].removeprefix("Input ")
        given = "but is empty" if first["input"] is None else f"not {first['input']!r:.60}"
        message = f"{wanted}, {given}"
    return f"{key}: {message}" if key else message


def _keys_beside(shape: type[BaseModel], place: Sequence[str | int]) -> list[str]:
    schema = shape.model_json_schema()

    def resolve(node: Any) -> Any:
        node = next((n for n in node.get("anyOf", ()) if "$ref" in n or "items" in n), node)
        return schema["$defs"][node["$ref"].rpartition("/")[2]] if "$ref" in node else node

    if place[0] == "overrides" and place[3:]:  # an entry's sections are those of the policy
        place = place[2:]
    node = schema
    for step in place[:-1]:
        inner = node.get("properties", {}).get(step) or node.get("items")
        node = resolve(inner or node.get("additionalProperties") or {})
    return list(node.get("properties", ()))


def _line_of(node: yaml.Node | None, place: Sequence[str | int]) -> int:
    line = 0
    for step in place:
        if isinstance(node, yaml.MappingNode):
            for key, value in node.value:
                if key.value == str(step):
                    line, node = key.start_mark.line, value
        elif isinstance(node, yaml.SequenceNode) and isinstance(step, int):
            node = node.value[step]
            line = node.start_mark.line if node else line
    return line + 1


def _refuse_repeated_keys(node: yaml.Node | None) -> None:
    # YAML would silently keep the last one, and lose the settings under the first.
    if not isinstance(node, yaml.MappingNode):
        return
    seen = set()
    for key, value in node.value:
        if str(key.value) in seen:
            raise yaml.MarkedYAMLError(
                problem=f"the key {key.value} appears twice", problem_mark=key.start_mark
            )
        seen.add(str(key.value))
        entries = key.value == "overrides" and isinstance(value, yaml.SequenceNode)
        for inner in value.value if entries else [value]:
            _refuse_repeated_keys(inner)
