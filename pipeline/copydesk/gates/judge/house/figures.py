"""The numbers that a reader would want a source for: amounts, but not dates, times or labels."""

import re
from collections.abc import Iterator

from copydesk.article import Span

_MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?"
    r"|Sep(?:t(?:ember)?)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\b"
)
_LABEL = (
    r"(?i:chapter|figure|fig\.|table|section|page|pp?\.|step|phase|stage|part|room|platform|route"
    r"|version|no\.|item|appendix|junction)"
)
_SCALE = r"(?i:\ ?%|\ per\ ?cent\b|\ (?:percentage\ points?|thousand|million|billion|trillion)\b)"
_OVER_TEN = (
    r"(?i:eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen|twenty|thirty|forty|fifty|sixty"
    r"|seventy|eighty|ninety|hundred)"
)
_SPELT = rf"(?i:{_OVER_TEN}|one|two|three|four|five|six|seven|eight|nine|ten)"
_DIGITS = r"\d+(?:[.,]\d+)*"
# In order: what is surely an amount, then what is not one, then any other number.
_NUMBER = re.compile(
    rf"""
    (?<![\w.,])(?:
        (?P<amount>(?:[A-Z]{{1,2}}(?=\$))?[$£€¥₹]\ ?{_DIGITS}(?:[kmb]n?\b)?(?:{_SCALE})?
          | (?:{_DIGITS}|{_SPELT}(?:[ -]{_SPELT})?|[Aa]){_SCALE}
          | (?:{_SPELT}\ )?{_OVER_TEN}(?:-{_SPELT})?(?=\ (?!o'clock)[a-z])
          | (?<![Ii]n\ )\d{{4}}(?=\ people\b))
      | \[\d[\d,\ –-]*\]
      | {_LABEL}\ \d+(?:\.\d+)*(?![\d,]*\d|\ ?%)
      | (?:\d\d?(?:[–-]|\ (?:and|to)\ ))?\d\d?\ {_MONTH} | {_MONTH}\.?\ \d\d?\b(?!,\d)
      | \d{{4}}-\d\d-\d\d | \d\d?/\d\d?/\d{{2,4}} | \d+(?:\.\d+){{2,}}
      | \d\d?:\d\d | \d\d?(?:\.\d\d)?\ ?(?:[ap]m\b|[ap]\.m\.|o'clock)
      | (?:1[5-9]|20)\d\d(?:s|[/–-]\d\d(?:\d\d)?)?\b(?![.,]\d) | \d+(?:st|nd|rd|th|[A-Z])\b
      | [A-Za-z]\w*-\d+(?:\.\d+)* | \#\d+ | (?<=[a-z,]\ )[A-Z]\w*\ \d+\.\d+\b(?!{_SCALE})
      | (?P<number>{_DIGITS}\w*)
    )""",
    re.VERBOSE,
)


def figures_in(text: str, start: int, end: int) -> Iterator[Span]:
    """Each figure in this stretch of prose."""
    for match in _NUMBER.finditer(text, start, end):
        if match["amount"] or match["number"]:
            yield Span(*match.span())
