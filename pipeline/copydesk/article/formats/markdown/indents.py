"""Where an indent does not mean code, hide it from the Markdown parser."""

import re

_INDENT = re.compile(r"(\r?\n|\A)([ \t]+)")
_CONTAINER = re.compile(
    r"^(?:<(?P<component>[A-Z][\w.]*)[\s>]|(?:!!!|\?\?\?\+?|===) +[\w\"])", re.M
)
_INDENTED_LINES = re.compile(r".*(?:\n(?:[ \t].*|\r?$))*", re.M)


def unindented(text: str) -> str:
    """Move each indent to the end of the line before, so that no word's offset changes."""
    return _INDENT.sub(
        lambda indent: indent[2] + indent[1] if indent[1] else "\n" * len(indent[2]), text
    )


def with_containers_unindented(text: str) -> str:
    """Do that only inside MDX components and MkDocs admonitions."""
    pieces, at = [], 0
    while opener := _CONTAINER.search(text, at):
        body = _INDENTED_LINES.match(text, opener.start())
        assert body is not None
        closed = not opener["component"] or text.startswith("\n</", body.end())
        pieces += [text[at : opener.start()], unindented(body[0]) if closed else body[0]]
        at = body.end()
    return "".join([*pieces, text[at:]])
