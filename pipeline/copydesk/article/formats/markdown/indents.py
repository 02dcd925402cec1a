"""Where an indent does not mean code, hide it from the Markdown parser."""

import re

_INDENT = re.compile(r"(\r?\n|\A)([ \t]+)")
_CONTAINER = re.compile(
    r"^(?P<margin>[ \t]*)(?:<(?P<component>[A-Z][\w.]*)[\s>]|(?:!!! *|\?\?\?\+? +|=== +)[\w\"])",
    re.MULTILINE,
)


def unindented(text: str) -> str:
    """Move each indent to the end of the line before, so that no word's offset changes."""
    return _INDENT.sub(
        lambda indent: indent[2] + indent[1] if indent[1] else "\n" * len(indent[2]), text
    )


def with_containers_unindented(text: str) -> str:
    """Do that inside MDX components and MkDocs admonitions, as far as the margin of their list."""
    pieces, at = [], 0
    while opener := _CONTAINER.search(text, at):
        margin = opener["margin"]
        lines = re.compile(rf".*(?:\n(?:{margin}[ \t].*|[ \t]*\r?$))*", re.MULTILINE)
        body = lines.match(text, opener.start())
        assert body is not None
        closed = not opener["component"] or text.startswith(f"\n{margin}</", body.end())
        moved = re.sub(rf"(\r?\n{margin})([ \t]+)", r"\2\1", body[0]) if closed else body[0]
        pieces += [text[at : opener.start()], moved]
        at = body.end()
    return "".join([*pieces, text[at:]])
