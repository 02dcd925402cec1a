"""Read the article's own sources and the pages that it links, and note each that cannot be used."""

import stat
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from copydesk.article import Draft, Span
from copydesk.core.errors import BadInput
from copydesk.core.result import Finding
from copydesk.core.text import count
from copydesk.evidence.copies import OwnCopy
from copydesk.evidence.documents import MAX_BYTES, Document
from copydesk.evidence.readers import extract
from copydesk.evidence.resources import Resources
from copydesk.evidence.sources import is_a_reference, is_url, listed, path_of
from copydesk.providers.base import side_by_side

if TYPE_CHECKING:
    from copydesk.evidence.web.pages import Pages

_MOST_PAGES = 60
_AT_ONCE = 4
_SUFFIXES = ".txt .text .md .markdown .mdx .html .htm .pdf .docx .csv .tsv .tab .xlsx".split()
_KINDS = "a text (.txt), Markdown, HTML, PDF, Word (.docx), CSV or Excel (.xlsx) file"


class Gathered:
    """The documents that come with an article: its files, and its pages if they may be fetched."""

    def __init__(self, draft: Draft, resources: Resources, *, links_too: bool = True) -> None:
        self._draft, self._resources = draft, resources
        self.copy = OwnCopy(draft, resources.policy.facts.ignore_hosts)
        self.documents: list[Document] = []
        self.findings: list[Finding] = []
        self.unchecked: list[str] = []
        entries = listed(draft)
        for entry in (entry for entry in entries if not is_url(entry)):
            self._add_file(entry)
        own = {_page_of(entry): _entry_span(entry, draft) for entry in entries if _is_page(entry)}
        cited: dict[str, Span | None] = {}
        for link in draft.layout.links if links_too else ():
            if _is_page(link.target):
                cited.setdefault(_page_of(link.target), Span(link.start, link.end))
        if own or cited:
            self._add_pages(own | cited, list(own))

    @cached_property
    def pages(self) -> "Pages | None":
        """The reader of web pages, if the policy lets any be fetched."""
        if not self._resources.plan.fetch:
            return None
        from copydesk.evidence.web.pages import Pages  # loads an HTTP client

        return Pages(self._resources)

    def _add_file(self, entry: str) -> None:
        draft = self._draft
        if is_a_reference(entry, draft):
            self.unchecked.append(f"{entry}: not a document or a web address")
            return
        try:
            data = _read(entry, draft, self._resources.workspace.root.resolve())
            document = extract(data, entry, spelling=draft.text)
            if self.copy.is_saved_as(document):
                raise BadInput(f"{entry}: is a copy of the article, which is not evidence")
            self.documents.append(replace(document, own=True))
        except BadInput as error:
            why, fix = f"This source was not read: {error}.", f"List {_KINDS} inside the workspace."
            self._report(_entry_span(entry, draft), "unreadable-source", why, fix)

    def _add_pages(self, links: dict[str, Span | None], own: list[str]) -> None:
        if self.pages is None:
            off = "not fetched, since facts.fetch is off"
            self.unchecked += [f"{url}: {off}" for url in own]
            if linked := len(links) - len(own):
                self.unchecked.append(f"{count(linked, 'link')}: {off}")
            return
        urls = list(links)[:_MOST_PAGES]
        if left := len(links) - len(urls):
            self.unchecked.append(f"{count(left, 'link')}: over the limit of {_MOST_PAGES} pages")
        fetched = side_by_side(self.pages.read, urls, _AT_ONCE)
        # With no network every host is unknown, so that proves nothing unless another one answered.
        online = any(page.document or page.failure == "gone" for page in fetched)
        for url, page in zip(urls, fetched, strict=True):
            if page.failure == "gone" or (page.failure == "no_such_host" and online):
                fix = "Link to where the page is now, or to an archived copy."
                self._report(links[url], "dead-link", f"Dead link: {page.problem}.", fix)
            elif page.document is None:
                self.unchecked.append(page.problem)
            elif self.copy.is_in(page.document, page.address):
                self.unchecked.append(f"{url}: is this article or an ignored site, not evidence")
            else:
                self.documents.append(replace(page.document, own=url in own))

    def _report(self, span: Span | None, rule: str, why: str, fix: str) -> None:
        fields = (self._draft.place(*span) if span else {}) | {"rule": rule, "why": why, "fix": fix}
        finding = Finding(gate="facts", category="facts", needs_person="unverified_claim", **fields)
        self.findings.append(finding)


def source_texts(draft: Draft, resources: Resources) -> list[tuple[str, str]]:
    """Return the name and text of each listed source that can be read, for the judge."""
    documents = Gathered(draft, resources, links_too=False).documents
    return [(document.name, document.text) for document in documents]


def _read(entry: str, draft: Draft, root: Path) -> bytes:
    """Return a listed file's bytes, or raise `BadInput` if the article may not use it.

    An article is untrusted, and its evidence goes to models and into reports.
    """
    if draft.attachments is not None:
        attached = draft.attachment(entry)
        if attached is None:
            raise BadInput(f"{entry}: did not come with the article; add it as a source")
        _refuse_other_kinds(entry, Path(entry))
        return attached if isinstance(attached, bytes) else _read_file(entry, attached)
    path = path_of(entry, draft)
    if not path.is_relative_to(root):
        raise BadInput(f"{entry}: is outside the workspace, {root}")
    if path == draft.path.resolve():
        raise BadInput(f"{entry}: is the article itself, which is not evidence")
    folders = set(draft.path.resolve().parents)
    if any(part.name.startswith(".") and part not in folders for part in (path, *path.parents)):
        raise BadInput(f"{entry}: is a hidden file, or in a hidden folder")
    return _read_file(entry, path)


def _refuse_other_kinds(entry: str, path: Path) -> None:
    """Raise `BadInput` unless the name is a document's. Any other file could hold keys."""
    if path.suffix.lower() not in _SUFFIXES:
        raise BadInput(f"{entry}: is not {_KINDS}")


def _read_file(entry: str, path: Path) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise BadInput(f"{entry}: is not a file")
        _refuse_other_kinds(entry, path)
        if status.st_size > MAX_BYTES:
            raise BadInput(f"{entry}: is larger than {MAX_BYTES // 1_000_000} MB")
        return path.read_bytes()
    except FileNotFoundError:
        raise BadInput(f"{entry}: no such file; paths start from the article's folder") from None
    except OSError as error:
        raise BadInput(f"{entry}: cannot be read: {error.strerror}") from None


def _is_page(target: str) -> bool:
    return is_url(target) and "{" not in target  # a template fills that in later


def _page_of(url: str) -> str:
    return url.partition("#")[0]


def _entry_span(entry: str, draft: Draft) -> Span | None:
    block = draft.text[: draft.front_matter.end]
    start = block.find(entry, max(0, block.lower().find("sources")))
    return Span(start, start + len(entry)) if start >= 0 else None
