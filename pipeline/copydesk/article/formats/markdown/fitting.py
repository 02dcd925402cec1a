"""Keep the emphasis and the line wraps of Markdown source when its words change."""

import re

from copydesk.article.edits import keep_wraps

WRAP = re.compile(r"[ \t]*(?:\r\n?|\n)[ \t>]*")
_MARKUP = re.compile(r"[*_`~\[\]<>{}\\|]")
_PLAIN = r"[A-Za-z ,'’‑-]"
_EMPHASIS = re.compile(
    rf"(?:{_PLAIN}+ (?P<opens>[*_]{{1,3}})(?=\w))?{_PLAIN}+"
    rf"(?:(?<! )(?P<closes>[*_]{{1,3}})[ ,]{_PLAIN}+)?"
)


def fit(source: str, was: str, wording: str) -> str | None:
    """See `Format.fit`."""
    return _keep_markup(WRAP.sub(" ", source), was, keep_wraps(WRAP, source, wording))


def _keep_markup(removed: str, was: str, added: str) -> str | None:
    """The new words, inside any emphasis that began or ended among the old, or else None."""
    if _MARKUP.findall(removed) == _MARKUP.findall(was):
        return added
    emphasis = _EMPHASIS.fullmatch(removed)
    if not emphasis or not added or added != added.strip():
        return None
    if emphasis["opens"] and emphasis["closes"] and not was[0].isupper():
        return None  # in mid-sentence the stress would land on a word that never had it
    return (emphasis["opens"] or "") + added + (emphasis["closes"] or "")
