"""Read the article's own sources and the pages that it links, and note each that cannot be used."""

import stat
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from copydesk.article import Draft, Span
from copydesk.core.errors import BadInput
from copydesk.core.result import Finding
from copydesk.core.text import count
from copydesk.evidence.copies import OwnCopy
from copydesk.evidence.documents import MAX_BYTES, Document
from copydesk.evidence.plan import make_plan
from copydesk.evidence.readers import extract
from copydesk.evidence.resources import Resources
from copydesk.evidence.sources import is_a_reference, is_url, listed, path_of

if TYPE_CHECKING:
    from copydesk.evidence.web.pages import Pages

_MOST_PAGES = 60
_AT_ONCE = 4
_SUFFIXES = ".txt .text .md .markdown .mdx .html .htm .pdf .docx .csv .tsv .tab .xlsx".split()
_KINDS = "a text (.txt), Markdown, HTML, PDF, Word (.docx), CSV or Excel (.xlsx) file"


@dataclass
class Gathered:
    """The evidence that comes with an article."""

    documents: list[Document] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)


def gather(
    draft: Draft, resources: Resources, pages: "Pages | None", *, links_too: bool = True
) -> Gathered:
    """Return the evidence: the files always, and the pages only if there is a way to fetch them."""
    gathered = Gathered()
    entries = listed(draft)
    for entry in (entry for entry in entries if not is_url(entry)):
        _add_file(entry, draft, resources, gathered)
    own = {_page_of(entry): _entry_span(entry, draft) for entry in entries if _is_page(entry)}
    cited: dict[str, Span | None] = {}
    for link in draft.layout.links if links_too else ():
        if _is_page(link.target):
            cited.setdefault(_page_of(link.target), Span(link.start, link.end))
    links = own | cited
    if pages is not None:
        copy = OwnCopy(draft, resources.policy.facts.ignore_hosts)
        _add_pages(links, set(own), copy, pages, gathered)
        return gathered
    off = "not fetched, since facts.fetch is off"
    gathered.unchecked += [f"{url}: {off}" for url in own]
    if linked := len(links) - len(own):
        gathered.unchecked.append(f"{count(linked, 'link')}: {off}")
    return gathered


def source_texts(draft: Draft, resources: Resources) -> list[tuple[str, str]]:
    """Return the name and text of each listed source that can be read, for the judge."""
    pages = None
    if make_plan(resources).fetch and any(map(is_url, listed(draft))):
        from copydesk.evidence.web.pages import Pages

        pages = Pages(resources)
    documents = gather(draft, resources, pages, links_too=False).documents
    return [(document.name, document.text) for document in documents]


def _add_file(entry: str, draft: Draft, resources: Resources, gathered: Gathered) -> None:
    if is_a_reference(entry, draft):
        gathered.unchecked.append(f"{entry}: not a document or a web address")
        return
    try:
        document = extract(_read(entry, draft, resources), entry, spelling=draft.text)
        if OwnCopy(draft, []).is_saved_as(document):
            raise BadInput(f"{entry}: is a copy of the article, which is not evidence")
    except BadInput as error:
        why, fix = f"This source was not read: {error}.", f"List {_KINDS} inside the workspace."
        span = _entry_span(entry, draft)
        gathered.findings.append(_finding(draft, span, "unreadable-source", why, fix))
    else:
        gathered.documents.append(replace(document, own=True))


def _read(entry: str, draft: Draft, resources: Resources) -> bytes:
    """Return a listed file's bytes, or raise `BadInput` if the article may not use it.

    An article is untrusted, and its evidence goes to models and into reports.
    """
    if draft.attachments is not None:
        attached = draft.attachment(entry)
        if attached is None:
            raise BadInput(f"{entry}: did not come with the article; add it as a source")
        _refuse_other_kinds(entry, Path(entry))
        return attached if isinstance(attached, bytes) else _read_file(entry, attached)
    path, root = path_of(entry, draft), resources.workspace.root.resolve()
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


def _add_pages(
    links: dict[str, Span | None], own: set[str], copy: OwnCopy, pages: "Pages", gathered: Gathered
) -> None:
    urls = list(links)[:_MOST_PAGES]
    if left := len(links) - len(urls):
        gathered.unchecked.append(f"{count(left, 'link')}: over the limit of {_MOST_PAGES} pages")
    with ThreadPoolExecutor(_AT_ONCE) as pool:
        fetched = list(pool.map(pages.read, urls))
    # With no network every host is unknown, so that proves nothing unless another one answered.
    online = any(page.document or page.failure == "gone" for page in fetched)
    for url, page in zip(urls, fetched, strict=True):
        if page.failure == "gone" or (page.failure == "no_such_host" and online):
            gathered.findings.append(dead_link(copy.draft, links[url], page.problem))
        elif page.document is None:
            gathered.unchecked.append(page.problem)
        elif copy.is_in(page.document, page.address):
            gathered.unchecked.append(f"{url}: is this article or an ignored site, not evidence")
        else:
            gathered.documents.append(replace(page.document, own=url in own))


def dead_link(draft: Draft, span: Span | None, problem: str) -> Finding:
    """Return the finding for a cited page that is not there."""
    fix = "Link to where the page is now, or to an archived copy."
    return _finding(draft, span, "dead-link", f"Dead link: {problem}.", fix)


def _finding(draft: Draft, span: Span | None, rule: str, why: str, fix: str) -> Finding:
    fields = (draft.place(*span) if span else {}) | {"rule": rule, "why": why, "fix": fix}
    return Finding(gate="facts", category="facts", needs_person="unverified_claim", **fields)


def _is_page(target: str) -> bool:
    return is_url(target) and "{" not in target  # a template fills that in later


def _page_of(url: str) -> str:
    return url.partition("#")[0]


def _entry_span(entry: str, draft: Draft) -> Span | None:
    block = draft.text[: draft.front_matter.end]
    start = block.find(entry, max(0, block.lower().find("sources")))
    return Span(start, start + len(entry)) if start >= 0 else None
