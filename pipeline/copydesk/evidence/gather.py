"""Read the article's own sources and the pages that it links, and note each that cannot be used."""

import stat
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from copydesk.article import Draft, Span
from copydesk.core.errors import BadInput
from copydesk.core.result import Finding
from copydesk.core.text import count
from copydesk.evidence.copies import OwnCopy
from copydesk.evidence.documents import Document
from copydesk.evidence.extract import extract
from copydesk.evidence.findings import dead_link, unreadable_source
from copydesk.evidence.plan import make_plan
from copydesk.evidence.readers.limits import MAX_BYTES
from copydesk.evidence.resources import Resources
from copydesk.evidence.sources import is_a_reference, is_url, listed, path_of

if TYPE_CHECKING:
    from copydesk.evidence.web.pages import Pages

_MOST_PAGES = 60
_AT_ONCE = 4
_MOST_PLACES = 5


@dataclass
class Gathered:
    """The evidence that comes with an article."""

    documents: list[Document] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)

    def add(self, document: Document) -> None:
        """Keep a document, and say which of its passages are not evidence."""
        self.documents.append(document)
        if places := ", ".join(document.withdrawn[:_MOST_PLACES]):
            more = " and more" * (len(document.withdrawn) > _MOST_PLACES)
            self.unchecked.append(f"{document.name}: withdrawn, so not evidence: {places}{more}")


def gather(
    draft: Draft, resources: Resources, pages: "Pages | None", *, links_too: bool = True
) -> Gathered:
    """Read the files always, and the pages only if there is a way to fetch them."""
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
    """The name and text of each listed source that can be read, for a judge that needs them."""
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
        gathered.findings.append(unreadable_source(draft, _entry_span(entry, draft), str(error)))
    else:
        gathered.add(replace(document, own=True))


def _read(entry: str, draft: Draft, resources: Resources) -> bytes:
    path, root = path_of(entry, draft), resources.workspace.root.resolve()
    if not path.is_relative_to(root):
        raise BadInput(f"{entry}: is outside the workspace, {root}")
    if path == draft.path.resolve():
        raise BadInput(f"{entry}: is the article itself, which is not evidence")
    # An article is untrusted, and its evidence goes to models and into reports.
    folders = set(draft.path.resolve().parents)
    if any(part.name.startswith(".") and part not in folders for part in (path, *path.parents)):
        raise BadInput(f"{entry}: is a hidden file, or in a hidden folder")
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise BadInput(f"{entry}: is not a file")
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
            gathered.add(replace(page.document, own=url in own))


def _is_page(target: str) -> bool:
    return is_url(target) and "{" not in target  # a template fills that in later


def _page_of(url: str) -> str:
    return url.partition("#")[0]


def _entry_span(entry: str, draft: Draft) -> Span | None:
    block = draft.text[: draft.front_matter.end]
    start = block.find(entry, max(0, block.lower().find("sources")))
    return Span(start, start + len(entry)) if start >= 0 else None
