"""Read YAML or TOML front matter, or the sidecar file that stands in for it."""

import os
import re
import tomllib
from collections.abc import Hashable, Iterator
from pathlib import Path
from typing import Any

import yaml

from copydesk.article.formats.layout import (
    IMAGE_SUFFIX,
    Field,
    FieldStyle,
    FrontMatter,
    ImageUse,
    field_name,
)
from copydesk.article.source import read_text
from copydesk.core.errors import BadInput
from copydesk.core.spans import Span

_FENCED = re.compile(
    r"\s*?^(?:---[ \t]*\n(?P<yaml>.*?)^(?:---|\.\.\.)|\+\+\+[ \t]*\n(?P<toml>.*?)^\+\+\+)"
    r"[ \t]*(?:\n|\Z)",
    re.DOTALL | re.MULTILINE,
)
_FIRST_KEY = re.compile(r"(?:[ \t]*(?:#.*)?\r?\n)*+[ \t]*[\"']?[\w.-]+[\"']?[ \t]*:")
_FIXED_SPACES = re.compile(r"^[ \xa0-]*(?:[\w-]+[ \xa0]*[:=]\xa0+)?", re.MULTILINE)
"""Where a key or a list pasted from a web page has no-break spaces."""
_YAML_STYLES: dict[str | None, FieldStyle] = {None: "plain", "'": "single", '"': "double"}
_YAML_PROPERTIES = re.compile(r"(?:[&!]\S*\s+)*")
_BLOCK_HEADER = re.compile(r".*\s*")
_TOML_TOKEN = re.compile(
    r"""\#.* | ^[ \t]*\[+(?P<table>[\w.-]+)\]
      | (?:(?P<mark>["']?)(?<![\w-])(?P<key>[\w-]+)(?P=mark)[ \t]*=[ \t]*)?
        (?P<string> "{3}(?:\\[\s\S]|[^\\])*?"{3,5} | '{3}[\s\S]*?'{3,5}
          | "(?:\\.|[^"\\])*" | '[^']*')
    """,
    re.VERBOSE | re.MULTILINE,
)
_OTHER_KEYS = frozenset("author authors bibliography checks menu menus references sources".split())
"""Keys whose nested title or description belongs to something else, such as an author."""
_DEEPEST = 3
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
    at = match.start(language)
    body = re.sub(r"\r(?!\n)", "\n", text[at : match.end(language)])
    body = _FIXED_SPACES.sub(lambda spacing: spacing[0].replace("\xa0", " "), body)
    try:
        data, fields = (_read_toml if language == "toml" else _read_yaml)(body, at)
    except (tomllib.TOMLDecodeError, yaml.YAMLError, RecursionError) as error:
        data, fields = body, []
        problem = getattr(error, "problem", None) or str(error).splitlines()[0]
    else:
        problem = "it is not a list of keys"
    if data is None or isinstance(data, dict):
        return FrontMatter(match.end(), data or {}, fields=tuple(sorted(set(fields))))
    if language == "yaml" and not _FIRST_KEY.match(body):
        return FrontMatter()  # prose between two horizontal rules
    message = f"the front matter is not valid {language.upper()}: {problem}"
    return FrontMatter(match.end(), error=message)


def _read_yaml(body: str, at: int) -> tuple[Any, list[Field]]:
    loader = _Loader(body)
    if (root := loader.get_single_node()) is None:
        return None, []
    return loader.construct_document(root), list(_yaml_fields(root, body, at))


def _yaml_fields(node: yaml.Node, body: str, at: int, depth: int = 0) -> Iterator[Field]:
    if depth > _DEEPEST or not isinstance(node, yaml.CollectionNode):
        return
    if isinstance(node, yaml.SequenceNode):  # a list holds pictures, or other pages' titles
        listed = (f for item in node.value for f in _yaml_fields(item, body, at, depth + 1))
        yield from (field for field in listed if field.name == "alt")
        return
    for key, value in node.value:
        if not isinstance(key.value, str) or key.value.lower() in _OTHER_KEYS:
            continue
        if not isinstance(value, yaml.ScalarNode):
            yield from _yaml_fields(value, body, at, depth + 1)
        elif (name := field_name(key.value)) and (value.style or value.value not in ("", *_NULL)):
            properties = _YAML_PROPERTIES.match(body, value.start_mark.index)
            assert properties
            first, last = properties.end(), len(body[: value.end_mark.index].rstrip())
            style = _YAML_STYLES.get(value.style, "block")
            start, end = first + bool(value.style), last - bool(value.style)
            if style == "block" and (header := _BLOCK_HEADER.match(body, first, last)):
                start, end = header.end(), last
            yield Field(at + start, at + end, name, style, Span(at + first, at + last), value.value)


def _read_toml(body: str, at: int) -> tuple[Any, list[Field]]:
    data, fields, table = tomllib.loads(body), [], ""
    for token in _TOML_TOKEN.finditer(body):
        table = token["table"] or table
        name = field_name(token["key"] or "")
        if name and _OTHER_KEYS.isdisjoint(table.lower().split(".")):
            string, outer = token["string"], Span(at + token.start("string"), at + token.end())
            marks = 3 if string[:3] == string[0] * 3 else 1
            style: FieldStyle = "toml" if string[0] == '"' else "literal"
            value = tomllib.loads(f"value = {string}")["value"]
            fields.append(Field(outer.start + marks, outer.end - marks, name, style, outer, value))
    return data, fields


_WITH_SIDECARS = (".docx", ".html", ".htm")
_COPYDESKS_OWN = ("policy.yaml", "art.yaml", "voice.yaml")
_FENCE = re.compile(r"^---[ \t]*(?=[\r\n]|\Z)", re.MULTILINE)


def sidecar_of(article: Path) -> Path | None:
    """The YAML file with a Word or HTML article's settings: `story.docx.yaml` or `story.yaml`."""
    stems = (article.name, article.stem) if article.suffix.lower() in _WITH_SIDECARS else ()
    files = (article.with_name(stem + suffix) for stem in stems for suffix in (".yaml", ".yml"))
    return next((f for f in files if f.name not in _COPYDESKS_OWN and os.path.isfile(f)), None)  # noqa: PTH113


def read_sidecar(file: Path, article: Path) -> FrontMatter:
    """The sidecar's settings as front matter. Raises `BadInput` if they cannot be read."""
    found = read_front_matter(f"---\n{_FENCE.sub('', read_text(file))}\n---\n")
    if found.error or not found.end:
        cause = found.error.partition(": ")[2] if found.error else "it is not a list of keys"
        raise BadInput(f"{file}: cannot be read as the settings of {article.name}: {cause}")
    return FrontMatter(data=found.data)


_COVER_KEY = re.compile(
    r"(?:cover|hero|banner|thumbnail|feature|(?:\w*(?:image|img|photo))s?)", re.IGNORECASE
)
_INNER_KEYS = frozenset({"src", "path", "url"})
_LOOKS_LIKE_AN_IMAGE = re.compile(rf"\Ahttps?://|{IMAGE_SUFFIX}(?:[?#]|\Z)", re.IGNORECASE)


def cover_images(text: str, front: FrontMatter) -> Iterator[ImageUse]:
    """The images that the front matter names under keys such as `cover` or `image`."""
    for path in dict.fromkeys(_cover_paths(front.data)):
        whole = re.compile(rf"(?<![\w./-]){re.escape(path)}").search(text, 0, front.end)
        # A path that YAML escaped or folded is not there verbatim, so quote the whole block.
        yield ImageUse(*(whole.span() if whole else (0, front.end)), path)


def _cover_paths(value: Any, is_cover: bool = False, depth: int = 0) -> Iterator[str]:
    if isinstance(value, str):
        if is_cover and _LOOKS_LIKE_AN_IMAGE.search(value.strip()):
            yield value.strip()
    elif isinstance(value, list) and is_cover and depth < 3:
        for item in value:
            yield from _cover_paths(item, True, depth + 1)
    elif isinstance(value, dict) and depth < 3:
        for key, inner in value.items():
            named = _COVER_KEY.fullmatch(key.replace("-", "_")) is not None
            yield from _cover_paths(inner, named or (is_cover and key in _INNER_KEYS), depth + 1)
