"""Every place where a rule matches the author's own words, before any is weighed."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from copydesk.article import Draft
from copydesk.article.spans import Spans
from copydesk.gates.tells.pack import Pack, PackRule


class Hit(NamedTuple):
    """A match, at prose offsets."""

    rule: PackRule
    start: int
    end: int
    wording: str | None = None
    """What can safely be said in its place."""


def find_hits(draft: Draft, pack: Pack) -> list[Hit]:
    """The matches in reading order. No two of one rule overlap."""
    allowed = (
        Spans(m.span() for _, m in pack.allowed.matches(draft.prose.text))
        if pack.allowed
        else Spans()
    )
    hits = (
        hit
        for hit in _matches(draft, pack)
        if not draft.protected.overlaps(hit.start, hit.end)
        and not allowed.overlaps(hit.start, hit.end)
    )
    return list(_once_per_rule(hits))


def _matches(draft: Draft, pack: Pack) -> Iterator[Hit]:
    for matcher in pack.matchers:
        for (rule, wording), match in matcher.matches(draft.prose.text):
            if pack.rules.get(rule.id) is rule:
                yield Hit(rule, *match.span(), wording and match.expand(wording))


def _once_per_rule(hits: Iterable[Hit]) -> Iterator[Hit]:
    reached: dict[str, int] = {}
    for hit in sorted(hits, key=lambda hit: (hit.start, hit.wording is None, -hit.end)):
        if hit.start >= reached.get(hit.rule.id, 0):
            reached[hit.rule.id] = hit.end
            yield hit
