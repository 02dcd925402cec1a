"""Add an item to a list under `tells` in a policy file, and change no other character of it."""

import json
import re
from pathlib import Path
from typing import Any

import yaml
from filelock import FileLock

from copydesk.article.source import Encoding, decode, read_bytes
from copydesk.core.errors import PolicyError
from copydesk.core.files import write_atomically
from copydesk.policy.load import with_plain_spaces
from copydesk.policy.workspace import POLICY_FILE, Workspace

_LINE_END = re.compile(r"\r\n?|\n|\Z")


def add_to_tells(workspace: Workspace, key: str, item: str) -> Path:
    """Add the item to `tells.KEY` unless it is there. Returns the file, which this may create."""
    file = workspace.policy_file or workspace.root / POLICY_FILE
    with FileLock(workspace.made_state() / "policy.lock"):
        old, encoding = decode(read_bytes(file), str(file)) if file.exists() else ("", Encoding())
        try:
            wanted = _load(old)
            tells = wanted["tells"] = dict(wanted.get("tells") or {})
            if item in (tells.get(key) or []):
                return file
            tells[key] = [*(tells.get(key) or []), item]
            is_plain = re.fullmatch(r"\w[\w .-]*", item, re.ASCII) and yaml.safe_load(item) == item
            new = _with_item(old, ["tells", key], item if is_plain else json.dumps(item))
            is_right = _load(new) == wanted
        except yaml.YAMLError:
            is_right = False
        if not is_right:  # as when an anchor shares the list with another key
            raise PolicyError(f"{file}: cannot be changed safely; add {item} to tells.{key}")
        write_atomically(file, encoding.encode(new))
    return file


def _load(text: str) -> dict[str, Any]:
    return yaml.safe_load(with_plain_spaces(text)) or {}


def _with_item(text: str, keys: list[str], item: str) -> str:
    node = yaml.compose(with_plain_spaces(text), yaml.SafeLoader)
    key = None
    while keys and isinstance(node, yaml.MappingNode):
        found = next((pair for pair in node.value if pair[0].value == keys[0]), None)
        if found is None:
            break
        (key, node), keys = found, keys[1:]
    if isinstance(node, yaml.SequenceNode):
        return _added(text, node, item if node.flow_style else f"- {item}")
    if isinstance(node, yaml.MappingNode):
        if node.flow_style:
            return _added(text, node, f"{keys[0]}: {_in_flow(keys[1:], item)}")
        return _added(text, node, *_in_block(keys, item))
    if key is None or node is None:  # nothing but comments
        ended = text if not text or text.endswith(("\n", "\r")) else text + _newline(text)
        return ended + _newline(text).join([*_in_block(keys, item), ""])
    start, end = node.start_mark.index, node.end_mark.index  # a key with no value, or with null
    return f"{text[:start]}{' ' * (start == end)}{_in_flow(keys, item)}{text[end:]}"


def _in_flow(keys: list[str], item: str) -> str:
    return f"{{{keys[0]}: {_in_flow(keys[1:], item)}}}" if keys else f"[{item}]"


def _in_block(keys: list[str], item: str) -> list[str]:
    *outer, last = keys
    return [*(f"{key}:" for key in outer), f"{'  ' * len(outer)}{last}: [{item}]"]


def _added(text: str, node: yaml.CollectionNode, *lines: str) -> str:
    """The text with one more entry at the end of a list or a mapping."""
    if node.flow_style:
        at = _end_of(node.value[-1]) if node.value else node.end_mark.index - 1
        return f"{text[:at]}{', ' * bool(node.value)}{lines[0]}{text[at:]}"
    # A block of text ends with its last line's break, and any other value just before that.
    line_end = _LINE_END.search(text, len(text[: _end_of(node)].rstrip()))
    assert line_end is not None
    margin = _newline(text) + " " * node.start_mark.column
    at = line_end.start()
    return text[:at] + "".join(margin + line for line in lines) + text[at:]


def _end_of(entry: yaml.Node | tuple[yaml.Node, yaml.Node]) -> int:
    """Where an entry's own text ends. A block's end mark lies past the comments that follow it."""
    node = entry[1] if isinstance(entry, tuple) else entry
    if isinstance(node, yaml.CollectionNode) and not node.flow_style:
        return _end_of(node.value[-1])
    return int(node.end_mark.index)


def _newline(text: str) -> str:
    first = _LINE_END.search(text)
    return (first and first[0]) or "\n"
