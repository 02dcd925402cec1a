"""Add items to a list in a policy file, or remove them, and change no other character of it."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from copydesk.article.source import Encoding, decode, read_bytes
from copydesk.core.errors import PolicyError
from copydesk.core.files import write_atomically
from copydesk.policy.load import with_plain_spaces

_LINE_END = re.compile(r"\r\n?|\n|\Z")


def edit_list(
    file: Path, keys: Sequence[str], add: Sequence[Any], remove: Callable[[Any], bool]
) -> None:
    """In the list at these keys, drop the items for which `remove` is true, then append `add`.

    The file and the keys are created if need be. If the new text would mean anything else, as when
    an anchor shares the list with another key, this raises `PolicyError` and writes nothing.
    """
    old, encoding = decode(read_bytes(file), str(file)) if file.exists() else ("", Encoding())
    text, wanted = old, _settings(old, keys)
    items = wanted[tuple(keys)]
    wanted[tuple(keys)] = [*(item for item in items if not remove(item)), *add]
    with suppress(yaml.YAMLError):
        for index in reversed([index for index, item in enumerate(items) if remove(item)]):
            text = _without_item(text, keys, index)
        if add:
            text = _with_items(text, keys, list(add), encoding.can_spell(str(add)))
        if _settings(text, keys) == wanted:
            if text != old:
                write_atomically(file, encoding.encode(text))
            return
    raise PolicyError(f"{file}: cannot be changed safely; edit {'.'.join(keys)} yourself")


def _settings(text: str, keys: Sequence[str]) -> dict[Any, Any]:
    """Parse the YAML, moving the list at `keys` to the top level under the key `tuple(keys)`."""
    settings = section = yaml.safe_load(with_plain_spaces(text)) or {}
    for key in keys[:-1]:
        section[key] = dict(section.get(key) or {})
        section = section[key]
    return {tuple(keys): section.pop(keys[-1], None) or [], **settings}


def _find(text: str, keys: Sequence[str]) -> tuple[Any, Any, Sequence[str]]:
    """Follow the path `keys` into the YAML as far as it exists.

    Returns the last key node found, its value node, and the rest of the path.
    """
    key, node = None, yaml.compose(with_plain_spaces(text), yaml.SafeLoader)
    while keys and isinstance(node, yaml.MappingNode):
        if not (found := next((pair for pair in node.value if pair[0].value == keys[0]), None)):
            break
        (key, node), keys = found, keys[1:]
    return key, node, keys


def _with_items(text: str, keys: Sequence[str], items: Any, as_unicode: bool) -> str:
    """The text with the items appended to the list, in the list's own style and indent."""
    key, node, missing = _find(text, keys)
    is_flat = all(isinstance(item, str) for item in items)
    for name in reversed(missing):
        items = {name: items}

    def dump(flow: bool | None) -> str:
        options = {"sort_keys": False, "allow_unicode": as_unicode, "width": 2**20}
        return str(yaml.dump(items, None, yaml.SafeDumper, default_flow_style=flow, **options))  # type: ignore[call-overload]

    flow, block = dump(True).strip(), dump(None if is_flat and missing else False)
    if isinstance(node, yaml.CollectionNode) and node.flow_style:
        at = _end(node.value[-1]) if node.value else node.end_mark.index - 1
        return f"{text[:at]}{', ' * bool(node.value)}{flow[1:-1]}{text[at:]}"
    if key is None:  # a new section goes last, so that no comment is parted from its own
        at, column = len(re.sub(r"(\r\n?|\n)\Z", "", text)), node.start_mark.column if node else 0
    elif isinstance(node, yaml.CollectionNode):
        at, column = _line_end(text, node), node.start_mark.column
    elif is_flat or node.value:  # a key with no value, or with null
        start, end = node.start_mark.index, node.end_mark.index
        return f"{text[:start]}{' ' * (start == end)}{flow}{text[end:]}"
    else:
        at, column = _line_end(text, key), key.start_mark.column
    newline = next(_LINE_END.finditer(text))[0] or "\n"
    lines = "".join(newline + " " * column + line for line in block.split("\n")[:-1])
    return text[:at] + lines + text[at:] if text else block


def _without_item(text: str, keys: Sequence[str], index: int) -> str:
    key, node, missing = _find(text, keys)
    if missing:  # the list was merged in from an anchor
        return text
    item = node.value[index]
    before, after = text[: item.start_mark.index], text[_end(item) :]
    if node.flow_style:
        shorter = re.sub(r", *\Z", "", before)
        return shorter + (after if shorter != before else re.sub(r"\A\s*, *", "", after))
    start = before.rfind("-")
    if len(node.value) == 1 and not text[key.end_mark.index : start].strip(": \r\n"):
        start = key.start_mark.index  # the list is now empty, and its key has no comment
    before, after = text[:start].rstrip(" \xa0"), text[_line_end(text, item) :]
    return re.sub(r"(\r\n?|\n)\Z", "", before) + after if before else after.lstrip("\r\n")


def _end(entry: yaml.Node | tuple[yaml.Node, yaml.Node]) -> int:
    """Return the offset where an entry ends. YAML's own end mark includes trailing comments."""
    node = entry[1] if isinstance(entry, tuple) else entry
    if isinstance(node, yaml.CollectionNode) and not node.flow_style:
        return _end(node.value[-1])
    return int(node.end_mark.index)


def _line_end(text: str, node: yaml.Node) -> int:
    """Where a node's last line ends. A block of text takes in its last line break."""
    return next(_LINE_END.finditer(text, len(text[: _end(node)].rstrip()))).start()
