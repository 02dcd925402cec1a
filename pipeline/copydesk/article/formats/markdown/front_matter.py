"""YAML or TOML front matter. It is read, and never written back: that would change its values."""

import re
import tomllib
from collections.abc import Hashable
from typing import Any

import yaml

from copydesk.article.formats.layout import FrontMatter

_FENCED = re.compile(
    r"\s*?^(?:---[ \t]*\n(?P<yaml>.*?)^(?:---|\.\.\.)|\+\+\+[ \t]*\n(?P<toml>.*?)^\+\+\+)"
    r"[ \t]*(?:\n|\Z)",
    re.DOTALL | re.MULTILINE,
)
_FIRST_KEY = re.compile(r"(?:[ \t]*(?:#.*)?\n)*+[ \t]*[\"']?[\w.-]+[\"']?[ \t]*:")
_FIXED_SPACES = re.compile(r"^[ \xa0-]*(?:[\w-]+[ \xa0]*[:=]\xa0+)?", re.MULTILINE)
"""Where a key or a list pasted from a web page has no-break spaces."""
_NULL = ("~", "null", "Null", "NULL")


class _Loader(yaml.BaseLoader):
    """Keeps every value a string, so that `NO` is never false. A bare `null` is an empty one."""

    def construct_scalar(self, node: yaml.ScalarNode) -> str:
        return "" if node.style is None and node.value in _NULL else str(node.value)

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        """A repeated key has its last value, as in site generators, but no source is ever lost."""
        mapping = super().construct_mapping(node, deep)
        lists = [self.construct_object(v, deep) for key, v in node.value if key.value == "sources"]
        if len(lists) > 1:
            mapping["sources"] = [e for one in lists for e in (one if type(one) is list else [one])]
        return mapping


def read_front_matter(text: str) -> FrontMatter:
    """The front matter, which is empty and ends at 0 if there is none."""
    # Same length as the text, with every line ending in a bare \n.
    match = _FENCED.match(text.replace("\r\n", " \n").replace("\r", "\n"))
    if not match:
        return FrontMatter()
    language = "toml" if match["toml"] is not None else "yaml"
    body = re.sub(r"\r\n?", "\n", text[slice(*match.span(language))])
    body = _FIXED_SPACES.sub(lambda spacing: spacing[0].replace("\xa0", " "), body)
    try:
        data = tomllib.loads(body) if language == "toml" else yaml.load(body, _Loader)
    except (tomllib.TOMLDecodeError, yaml.YAMLError, RecursionError) as error:
        data, problem = body, getattr(error, "problem", None) or str(error).splitlines()[0]
    else:
        problem = "it is not a list of keys"
    if data is None or isinstance(data, dict):
        return FrontMatter(match.end(), data or {})
    if language == "yaml" and not _FIRST_KEY.match(body):
        return FrontMatter()  # prose between two horizontal rules
    message = f"the front matter is not valid {language.upper()}: {problem}"
    return FrontMatter(match.end(), error=message)
