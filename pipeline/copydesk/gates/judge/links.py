"""Links that lead nowhere. Nothing is fetched, and a site's own routes are never guessed at."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from urllib.parse import unquote, urlsplit

from copydesk.article import Draft, Span
from copydesk.article.discover import SUFFIXES
from copydesk.article.formats.layout import IMAGE_SUFFIX, Link
from copydesk.article.protected import headings_named
from copydesk.core.errors import BadInput
from copydesk.core.result import Finding
from copydesk.core.text import count, one_line
from copydesk.rules.pack import built_in

_SCHEME = re.compile(r"([a-z][a-z\d+.-]*):", re.IGNORECASE)
_TEMPLATE = re.compile(r"[{}]|<%|\A[@~$]|\A\[\w")
_HOST = re.compile(r"(?!https?\Z)(?:[\w-]+\.)*[\w-]+\.?|[\da-f:]+")
_NO_SCHEME = re.compile(
    r"(?:www\.[\w-]+\.\w|https?\b[;/]|:/|[\w.-]+\.(?:com|org|net|gov|edu|io|uk)(?:[/?#]|\Z))", re.I
)
_SOURCE_FILE = re.compile(r"\.(?:md|markdown|mdx|qmd|rst)", re.IGNORECASE)
_DOWNLOAD = re.compile(
    rf"\.(?:pdf|docx?|xlsx?|pptx?|od[tsp]|csv|txt|zip|mp[34])|{IMAGE_SUFFIX}", re.I
)
_FROM_THE_THEME = frozenset({"comments", "respond", "content", "main", "footnotes"})
_INCLUDES = re.compile(r"\{[{%][<%-]?\s*(?:include|render|partial)|^import .* from ", re.MULTILINE)
_NAMED_IN_A_NOTE = 3


class _Unknown(Exception):
    """Only the site that publishes the article knows where the link leads."""


def check_links(draft: Draft) -> tuple[list[Finding], list[str]]:
    """The malformed or dangling links, and a line for each kind that could not be checked."""
    findings, unknown, web = [], [], set()
    for link in _written_links(draft):
        try:
            if fault := _fault(draft, link.target):
                why = f"The link to “{one_line(link.target, 100)}” {fault}."
                fields = {"gate": "judge", "why": why, "needs_person": "nothing_fixable"}
                findings.append(built_in()["broken-link"].finding(draft, Span(*link[:2]), **fields))
            elif link.target.lower().startswith(("http", "//")):
                web.add(link.target)
        except (_Unknown, BadInput):  # or the page that it names cannot be read
            unknown.append(one_line(link.target, 60))
    unchecked = [f"whether {count(len(web), 'link')} to the web can be opened"] if web else []
    if names := list(dict.fromkeys(unknown)):
        named = ", ".join(names[:_NAMED_IN_A_NOTE]) + (", …" if names[_NAMED_IN_A_NOTE:] else "")
        unchecked.append(f"{count(len(names), 'link')} that only the site can resolve: {named}")
    return findings, unchecked


def missing_files(draft: Draft) -> list[Path]:
    """The linked local files that do not exist. If one appears, the article is checked again."""
    paths = dict.fromkeys(_local_path(link.target) for link in _written_links(draft))
    files = (draft.path.parent / path for path in paths if re.search(r"\.\w+\Z", path))
    return [file for file in files if not os.path.exists(file)]  # noqa: PTH110


def _written_links(draft: Draft) -> Iterator[Link]:
    """The links to check. A bare address in running text is skipped, as it may be an example."""
    for link in draft.layout.links:
        source = draft.text[link.start : link.end]
        is_bare = source.strip("<>") == link.target and not source.startswith("<http")
        if link.target and not is_bare and not source.startswith("[["):  # nor a wiki's, by title
            yield link


def _fault(draft: Draft, target: str) -> str | None:
    """What is wrong with a link, to complete "The link ...". Raises `_Unknown`."""
    if _TEMPLATE.search(target):
        raise _Unknown
    if scheme := _SCHEME.match(target):
        return _fault_in_address(scheme[1].lower(), target)
    if target.startswith("//"):
        return _fault_in_address("https", f"https:{target}")
    path, fragment = _local_path(target), unquote(target.partition("#")[2])
    if target.startswith("#"):
        return _fault_in_anchor(draft, fragment)
    file = draft.path.parent / path
    if path and draft.attachments is None and os.path.exists(file):  # noqa: PTH110
        is_an_article = file.suffix.lower() in SUFFIXES and file.is_file()
        return _fault_in_anchor(Draft.read(file), fragment) if fragment and is_an_article else None
    if re.fullmatch(r"[^\s/@]+@[\w-]+(?:\.[\w-]+)+", target) and not _DOWNLOAD.search(target):
        return "lacks “mailto:”"
    if _NO_SCHEME.match(target):
        return "does not start with “https://”"
    if draft.attachments is not None or not path:
        raise _Unknown
    # A page's address is the site's to choose, and so is that of a folder which is not here.
    is_page = draft.format.name == "HTML" and not draft.front_matter.end and file.suffix == ".html"
    is_file = (is_page or _DOWNLOAD.fullmatch(file.suffix)) and ".." not in path
    in_bundle = os.path.exists(draft.path.with_suffix("") / path)  # noqa: PTH110
    if not in_bundle and (is_file or _SOURCE_FILE.fullmatch(file.suffix)):
        return "names a file that does not exist"
    raise _Unknown


def _local_path(target: str) -> str:
    """The path that a relative link names, or "" for any other link."""
    if _SCHEME.match(target) or _TEMPLATE.search(target) or target.startswith(("/", "\\")):
        return ""
    return unquote(re.split(r"[?#]", target)[0]).replace("\\", "/").replace("\0", "")


def _fault_in_address(scheme: str, target: str) -> str | None:
    if scheme == "file" or len(scheme) == 1:
        return "leads to a file on the writer's own computer"
    if scheme == "mailto":
        has_address = re.match(r"(?i)mailto:(?:\?|[^@?]+@[^@?]+\.\w)", unquote(target))
        return None if has_address else "has no valid email address"
    if scheme in ("http", "https"):
        with suppress(ValueError):
            address = urlsplit(target)
            if _HOST.fullmatch(address.hostname or "") and address.port != 0:
                return None
        return "has a malformed address"
    if meant := get_close_matches(scheme, ("http", "https", "mailto"), n=1, cutoff=0.7):
        return f"starts with “{scheme}:”, where “{meant[0]}:” was probably meant"
    if scheme in ("tel", "sms"):
        return None
    raise _Unknown


def _fault_in_anchor(draft: Draft, fragment: str) -> str | None:
    if fragment.lower() in ("", "top", "_top") or fragment in draft.layout.anchors:
        return None
    name = re.escape(fragment)
    declared = rf"""\b(?:id|name|label)\s*[=:]\s*["']?{name}(?![\w-])|\{{[^{{}}\n]*#{name}[\s}}]"""
    if re.search(rf"{declared}|^\({name}\)=", draft.text, re.MULTILINE):
        return None
    if any(headings_named(draft.prose, [fragment])):
        return None
    is_generated = re.match(r"fn|:~:|[!/]|user-content-", fragment) or fragment in _FROM_THE_THEME
    if is_generated or _INCLUDES.search(draft.text):
        raise _Unknown
    return "matches no heading or anchor"
