"""Accept or reject copydesk's tracked changes, and prove that rejecting them restores the input."""

from collections.abc import Collection, Iterable, Iterator
from itertools import groupby, zip_longest

from lxml import etree

from copydesk.article.formats.word.markup import (
    Element,
    ancestor,
    child,
    is_ours,
    name_of,
    parent_of,
    qualified,
    remove,
    value,
)
from copydesk.article.formats.word.package import Package
from copydesk.article.formats.word.reading import next_paragraph
from copydesk.article.formats.word.runs import INSERTIONS

COMMENT_MARKS = ("commentRangeStart", "commentRangeEnd", "commentReference")
_Content = tuple[object, str]
"""All that there is to know about some content but its text, and its text."""


def settle(root: Element, *, accept: bool) -> bool:
    """Accept or reject our changes in a tree, and leave other people's. Say if it had any."""
    revisions = [entry for entry in root.iter("{*}ins", "{*}del") if is_ours(entry)]
    for revision in revisions:
        holder, stays = parent_of(revision), (name_of(revision) == "ins") == accept
        if name_of(holder) == "rPr":
            paragraph = ancestor(revision, "p")
            if not stays and paragraph is not None:
                _run_on(paragraph)
        elif stays:
            for text in list(revision.iter("{*}delText")):
                if ancestor(text, "del") is revision:
                    text.tag = qualified(text, "t")
            for entry in list(revision):
                revision.addprevious(entry)
        remove(revision)
        if name_of(holder) in INSERTIONS and not len(holder):
            remove(holder)
    return bool(revisions)


def _run_on(paragraph: Element) -> None:
    if (following := next_paragraph(paragraph)) is not None:
        at = int(child(following, "pPr") is not None)
        following[at:at] = [entry for entry in paragraph if name_of(entry) != "pPr"]
        remove(paragraph)


def restores(
    output: Package, original: Package, parts: Collection[str], our_comments: Collection[str]
) -> bool:
    """Whether these parts are the same in both, with our changes rejected and our comments gone.

    Every element and attribute counts, but not where runs were split, nor the ids of changes.
    """

    def rejected(package: Package, name: str) -> list[Element]:
        settle(root := package.tree(name), accept=False)
        blocks = root.findall("{*}body/*") or list(root)
        return [block for block in blocks if not _marks_one_of(block, our_comments)]

    def contents(block: Element) -> list[_Content]:
        alike = groupby(_contents([block], (), our_comments), lambda content: content[0])
        return [(kind, "".join(text for _, text in held)) for kind, held in alike]

    for name in (name for name in parts if output.parts[name] != original.parts[name]):
        for new, old in zip_longest(rejected(output, name), rejected(original, name)):
            if new is None or old is None:
                return False
            if etree.tostring(new) != etree.tostring(old) and contents(new) != contents(old):
                return False
    return True


def _marks_one_of(element: Element, comments: Collection[str]) -> bool:
    return name_of(element) in COMMENT_MARKS and value(element, "id") in comments


def _contents(
    elements: Iterable[Element], context: tuple[object, ...], our_comments: Collection[str]
) -> Iterator[_Content]:
    for entry in elements:
        name = name_of(entry)
        if name == "r":
            properties = child(entry, "rPr")
            look = () if properties is None else _shape(properties)
            yield from _contents(entry, (*context, look), our_comments)
        elif name in ("t", "delText"):
            yield (name, context), entry.text or ""
        elif name in INSERTIONS:
            yield from _contents(entry, (*context, _label(entry)), our_comments)
        elif name == "pPr":
            yield from [(shape, "/")] if (shape := _shape(entry)) else ()
        elif name != "rPr" and not _marks_one_of(entry, our_comments):
            yield (_label(entry), context, entry.text), "<"
            # The second copy of a text box is made anew from the first.
            if name != "txbxContent" or ancestor(entry, "Fallback") is None:
                yield from _contents(entry, (), our_comments)
            yield entry.tag, ">"


def _shape(properties: Element) -> tuple[object, ...]:
    held = (entry for entry in properties if len(entry) or name_of(entry) != "rPr")
    return tuple((_label(entry), _shape(entry) if len(entry) else ()) for entry in held)


def _label(element: Element) -> tuple[object, ...]:
    attributes = element.items()
    if len(attributes) > 1 and value(element, "author"):
        attributes = [pair for pair in attributes if pair[0] != qualified(element, "id")]
    return element.tag, *attributes
