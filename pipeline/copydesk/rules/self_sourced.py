"""Survey figures whose only source is the firm that the article is about."""

import re
from collections.abc import Iterator

from copydesk.article import Draft
from copydesk.rules.place import Place

_FIRM = r"(?!The |An? |In |Our |This )[A-Z][\w&-]+"
_STUDY = r"(?:survey|poll|study|research|data|testing)"
_SOURCE = re.compile(
    rf"(?P<owner>{_FIRM})(?:'s(?: own)?|-commissioned)? "
    rf"(?:(?:recent|new|\d{{4}}|customer|user) ){{0,2}}{_STUDY}\b"
    rf"|{_STUDY} (?:[\w,]+ ){{0,4}}(?:by|from) (?P<author>{_FIRM})"
    rf"|[Aa]ccording to (?P<speaker>{_FIRM})(?=[,.])"
)
_SHARE = re.compile(r"(?:%|percent|per cent|out of \w+|in (?:ten|five|four|three)) (?:of )?")
_SELLS = (
    r"(?:,[^.\n]{0,120},)? (?:today |has )?(?:announce[sd]|launche[sd]|unveil(?:s|ed)|"
    r"introduce[sd]|sells|makes|offers)\b"
    r"|, which (?:sells|makes)|(?:'s)? (?:customers|users|clients)\b"
)


def self_sourced(draft: Draft) -> Iterator[Place]:
    """The words that credit a share to a firm which the article shows selling or launching."""
    prose = draft.prose
    if not any(sign in prose.text for sign in ("%", "percent", "per cent", " out of ")):
        return
    sentences = {s for m in _SHARE.finditer(prose.text) for s in prose.sentences_over(*m.span())}
    sells: dict[str, bool] = {}
    for sentence in sorted(sentences):
        if source := _SOURCE.search(prose.text, *sentence):
            firm = source[source.lastgroup or 0]
            if firm not in sells:
                pattern = rf"{re.escape(firm)}(?: [A-Z]\w+){{0,2}}(?:{_SELLS})"
                sells[firm] = bool(re.search(pattern, prose.text))
            if sells[firm]:
                yield Place(*source.span())
