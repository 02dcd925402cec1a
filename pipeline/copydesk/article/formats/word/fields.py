"""Word's fields: an instruction, and the result that Word or a citation manager last wrote."""

import re
from dataclasses import dataclass

from copydesk.article.formats.word.document import Zone
from copydesk.article.formats.word.markup import Element

_ARGUMENT = re.compile(r'(\\[a-z]\s+(?="))?(?:"([^"]*)"|([^\s\\]\S*))|\\\S')
_CITATION = re.compile(r"CITATION|ADDIN.*?(?:CSL_CITATION|EN\.CITE|CitaviPlaceholder|RW\.CITE)")
CONTENTS = "a table of contents"


@dataclass
class Field:
    """One that has begun and not yet ended. It may run over many paragraphs."""

    begin: Element
    instruction: str = ""
    result: Zone | None = None
    """Set once the instruction is over."""


def zone_of(instruction: str, element: Element) -> Zone:
    """What a field with this instruction makes of its result."""
    keyword, _, rest = instruction.strip().partition(" ")
    if keyword.upper() == "HYPERLINK":
        found = (argument for argument in _ARGUMENT.findall(rest) if any(argument))
        arguments = {flag.strip(): quoted or bare for flag, quoted, bare in found}
        return link(arguments.get("", ""), arguments.get("\\l", ""), element)
    if _CITATION.match(instruction.strip()):
        return Zone("a citation", element, element, locked=True, cites=True)
    name = CONTENTS if keyword.upper() in ("TOC", "INDEX") else "a field"
    return Zone(name, element, element, locked=True)


def link(address: str, anchor: str, element: Element) -> Zone:
    """The zone of a link."""
    return Zone("a link", element, element, target=f"{address}#{anchor}" if anchor else address)
