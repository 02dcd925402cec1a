"""List what copydesk offers, so that a release's lists can be compared with today's."""

import inspect
import os
import re
from unittest.mock import patch

from support.command import copydesk


def command_lines(*command):
    """All that `--help` offers, such as `show`, `show ARGUMENT-1` and `show --format json`."""
    with patch.dict(os.environ, COLUMNS="1000"):  # so that no row wraps
        page = re.sub(r"\x1b\[[\d;]*m", "", copydesk(*command, "--help").out)
    for title, panel in re.findall(r"╭─ (.*?) ─+╮\n(.*?)\n╰", page, re.DOTALL):
        for number, row in enumerate(panel.splitlines(), start=1):
            row = row.strip("│* ")
            if row.startswith("-"):
                yield from (" ".join([*command, *words]) for words in _flags(row))
            elif title == "Arguments":
                yield " ".join([*command, f"ARGUMENT-{number}"])
            elif re.match(r"[a-z-]+  ", row):
                name = row.split()[0]
                yield " ".join([*command, name])
                yield from command_lines(*command, name)


def _flags(row):
    listed = re.search(r"\[choices: (.*?)\]", row)
    choices = listed[1].split(", ") if listed else []
    for flag in re.findall(r"(?<![\w-])--?[a-z][\w-]*", row.split("  ")[0]):
        yield [flag]
        yield from ([flag, choice] for choice in choices)


def fields_of(model):
    """A pydantic model's JSON fields and their fixed values, such as `reasons.*.code=limit`.

    `*` stands for any item of a list, or any key of a mapping.
    """
    schema = model.model_json_schema(mode="serialization")

    def walk(node, path):
        if "$ref" in node:
            node = schema["$defs"][node["$ref"].rpartition("/")[2]]
        for option in node.get("anyOf", ()):
            yield from walk(option, path)
        for value in [node["const"]] if "const" in node else node.get("enum", ()):
            yield f"{'.'.join(path)}={value}"
        for name, field in node.get("properties", {}).items():
            yield ".".join([*path, name])
            yield from walk(field, [*path, name])
        for inner in (node.get("items"), node.get("additionalProperties")):
            if isinstance(inner, dict):
                yield from walk(inner, [*path, "*"])

    return sorted(set(walk(schema, [])))


def parameters_of(function):
    """The names of a function's parameters in order, and of those that have no default."""
    parameters = inspect.signature(function).parameters.values()
    return {
        "all": [parameter.name for parameter in parameters],
        "required": [p.name for p in parameters if p.default is inspect.Parameter.empty],
    }
