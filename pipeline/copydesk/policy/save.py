"""Write settings that code has learned in a form that people can read and edit."""

from collections.abc import Mapping

import yaml
from pydantic import BaseModel


def commented_yaml(settings: BaseModel, comments: Mapping[str, str]) -> str:
    """The settings as YAML, with a comment above each top-level key that has one."""
    text = ""
    for key, value in settings.model_dump(mode="json").items():
        if key in comments:
            text += "\n" + "".join(f"# {line}\n" for line in comments[key].splitlines())
        # A table takes a line for each row; anything simpler, a line for each value.
        is_table = isinstance(value, dict) and any(
            isinstance(row, list) or (isinstance(row, dict) and len(row) < 4)
            for row in value.values()
        )
        style = None if is_table else False
        text += yaml.safe_dump(
            {key: value}, sort_keys=False, allow_unicode=True, default_flow_style=style
        )
    return text.lstrip()
