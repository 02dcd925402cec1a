"""The keyless search back ends: a SearXNG instance, and Wikipedia or another MediaWiki."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice
from typing import TypeVar

import httpx2
from pydantic import BaseModel, Field, ValidationError

from copydesk.article import WORD, Spans
from copydesk.evidence.copies import OwnCopy
from copydesk.evidence.documents import Document, tidy
from copydesk.evidence.web.fetch import Fetcher, FetchFailed
from copydesk.evidence.web.pages import Pages, retrieved, without_cut_ends
from copydesk.gates.facts.details import find_details
from copydesk.gates.facts.passages import terms
from copydesk.gates.facts.verdict import Claim, SearchOutage
from copydesk.policy.facts import FactsPolicy

Shape = TypeVar("Shape", bound=BaseModel)

_RESULTS = 3
_QUERY_WORDS = 12
_SEARXNG_HINTS = {
    403: "its settings must list json under search.formats",
    429: "its limiter allows four JSON queries an hour; list this machine under pass_ip in "
    "limiter.toml, or set server.limiter to false",
}
_NO_CONTACT = "Wikimedia slows or refuses a program that names no operator; set facts.contact"
_PAGE_FIELDS = {"prop": "extracts|info|revisions", "rvprop": "timestamp", "inprop": "url"}


def keywords(claim: Claim) -> list[str]:
    """Return the words to search for. A wrong figure would find only pages that share it."""
    details = find_details(claim)
    figures = Spans(detail.span for detail in details if detail.figure)
    words = []
    if all(detail.kind != "name" for detail in details):  # its subject is named elsewhere
        context = (find_details(Claim(text)) for text in (claim.before, claim.topic))
        words = [detail.text for found in context for detail in found if detail.kind == "name"][:4]
    outside = (word[0] for word in WORD.finditer(claim.text) if not figures.overlaps(*word.span()))
    words += filter(terms, outside)
    # A year beside a quantity says which quantity is meant.
    if any(detail.kind == "figure" for detail in details):
        words += [detail.text for detail in details if detail.kind == "date"]
    return list(dict.fromkeys(words))[:_QUERY_WORDS]


class _Service:
    """A JSON API. Its address comes from the policy, so it may be on a private network."""

    _hints: Mapping[int, str]
    """What to do about each status with which the service is known to refuse."""

    def __init__(self, name: str, address: str, path: str, policy: FactsPolicy) -> None:
        try:
            url = httpx2.URL(address)
        except httpx2.InvalidURL as error:
            raise SearchOutage(f"facts.search_url is not a web address: {error}") from None
        if not url.path.endswith((path, ".php")):
            url = url.copy_with(path=url.path.rstrip("/") + path)
        self._name, self._url, self._most = name, url, policy.max_searches
        self._fetcher = Fetcher(policy, [url.raw_host.decode()])

    def _get(self, shape: type[Shape], **query: str | int) -> Shape:
        url = self._url.copy_merge_params({**query, "format": "json"})
        try:
            response = self._fetcher.get(str(url))
            if response.status != 200:
                hint = self._hints.get(response.status)
                raise FetchFailed(f"it answered {response.status}" + (f" ({hint})" if hint else ""))
            return shape.model_validate_json(response.body)
        except FetchFailed as error:
            raise self._outage(str(error)) from None
        except ValidationError:
            raise self._outage("its reply is not the JSON that was expected") from None

    def _outage(self, cause: str) -> SearchOutage:
        return SearchOutage(f"{self._name} at {self._url.netloc.decode()}: {cause}")


class _Hit(BaseModel):
    url: str = ""
    title: str | None = None
    content: str | None = None
    date: str | None = Field(default=None, alias="publishedDate")


class _Hits(BaseModel):
    results: list[_Hit]
    unresponsive_engines: list[object] = []


class Searxng(_Service):
    """Reads the top results' pages, or their snippets where a page cannot be read."""

    def __init__(
        self, policy: FactsPolicy, pages: Pages | None = None, copy: OwnCopy | None = None
    ) -> None:
        super().__init__("SearXNG", policy.search_url or "", "/search", policy)
        self._hints, self._pages, self._copy = _SEARXNG_HINTS, pages, copy

    def __call__(self, claim: Claim) -> list[Document]:
        documents = map(self._document, self._hits(" ".join(keywords(claim))))
        return list(islice(filter(None, documents), _RESULTS))

    def _hits(self, query: str) -> Iterator[_Hit]:
        seen: set[str] = set()
        for number in range(1, self._most + 1) if query else ():
            page = self._get(_Hits, q=query, pageno=number)
            if not page.results and page.unresponsive_engines and number == 1:
                raise self._outage("its search engines did not respond")
            fresh = {hit.url: hit for hit in page.results if hit.url and hit.url not in seen}
            if not fresh:
                return
            seen.update(fresh)
            others = (h for h in fresh.values() if not (self._copy and self._copy.is_at(h.url)))
            yield from islice(others, 2 * _RESULTS)

    def _document(self, hit: _Hit) -> Document | None:
        page = self._pages.read(hit.url) if self._pages else None
        if page and page.document:
            document = replace(page.document, title=page.document.title or hit.title or "")
            if hit.date and (document.date or "").startswith(("retrieved ", "modified ")):
                document = replace(document, date=hit.date[:10])
            return None if self._copy and self._copy.is_in(document, page.address) else document
        if not hit.content or (page and page.failure == "gone"):
            return None
        date = hit.date[:10] if hit.date else retrieved()
        return Document(hit.url, tidy(without_cut_ends(hit.content)), hit.title or "", date)


class _WikiPage(BaseModel):
    title: str
    extract: str = ""
    fullurl: str = ""
    revisions: list[dict[str, str]] = []


class _WikiQuery(BaseModel):
    search: list[_WikiPage] = []
    pages: list[_WikiPage] = []


class _WikiReply(BaseModel):
    query: _WikiQuery | None = None
    error: dict[str, object] = {}
    more: dict[str, str | int] = Field(default={}, alias="continue")


class Wikipedia(_Service):
    """Searches for titles, then asks for each page's plain text."""

    def __init__(self, policy: FactsPolicy) -> None:
        address = policy.search_url or "https://en.wikipedia.org"
        super().__init__("Wikipedia", address, "/w/api.php", policy)
        self._hints = {} if policy.contact else dict.fromkeys((403, 429), _NO_CONTACT)
        self._read: dict[str, Document | None] = {}

    def __call__(self, claim: Claim) -> list[Document]:
        documents = map(self._document, self._titles(keywords(claim)))
        return list(islice(filter(None, documents), _RESULTS))

    def _titles(self, words: list[str]) -> Iterator[str]:
        # Every word must match, so when all of them find nothing, the names alone are tried.
        names = [word for word in words if word[0].isupper()]
        more: dict[str, str | int] = {}
        for _ in range(self._most if words else 0):
            query = " ".join(words)
            found, more = self._ask(list="search", srsearch=query, srlimit=_RESULTS, **more)
            yield from (page.title for page in found.search)
            if not more and (found.search or names in (words, [])):
                return
            words = words if more else names

    def _document(self, title: str) -> Document | None:
        if title not in self._read:
            found, _ = self._ask(**_PAGE_FIELDS, explaintext=1, redirects=1, titles=title)
            self._read[title] = next((_as_document(p) for p in found.pages if p.extract), None)
        return self._read[title]

    def _ask(self, **query: str | int) -> tuple[_WikiQuery, dict[str, str | int]]:
        reply = self._get(_WikiReply, action="query", formatversion=2, **query)
        if reply.query is None:
            raise self._outage(str(reply.error.get("info", "its reply holds no results")))
        return reply.query, reply.more


def _as_document(page: _WikiPage) -> Document:
    text = re.sub(r"(?m)^=+ (.*) =+$", r"## \1", page.extract).replace("\n", "\n\n")
    # The page's `touched` is a cache time, and so its last revision gives the date.
    date = "".join(edit.get("timestamp", "") for edit in page.revisions)[:10] or retrieved()
    return Document(page.fullurl or page.title, tidy(text), page.title, date)
