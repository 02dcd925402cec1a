"""Findings for sources that cannot be used."""

from typing import Any

from copydesk.article import Draft, Span
from copydesk.core.result import Finding


def dead_link(draft: Draft, span: Span | None, problem: str) -> Finding:
    """A cited page that is not there."""
    fix = "Link to where the page is now, or to an archived copy."
    return unverified(draft, span, rule="dead-link", why=f"Dead link: {problem}.", fix=fix)


def unreadable_source(draft: Draft, span: Span | None, problem: str) -> Finding:
    """A listed file that cannot or may not be read."""
    why = f"This source was not read: {problem}."
    fix = "List a text, Markdown, HTML, PDF, Word, CSV or Excel file inside the workspace."
    return unverified(draft, span, rule="unreadable-source", why=why, fix=fix)


def unverified(draft: Draft, span: Span | None, **fields: Any) -> Finding:
    """A finding of the facts gate that only a person can settle."""
    place = draft.place(*span) if span else {}
    return Finding(
        gate="facts", category="facts", needs_person="unverified_claim", **place, **fields
    )
