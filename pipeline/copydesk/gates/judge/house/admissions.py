"""Sentences that say only that the writer found nothing."""

import re

from copydesk.article import OBJECT
from copydesk.english.lists import word_list
from copydesk.gates.judge.house.figures import figures_in

_LEAD_IN = r"\W*(?:(?:unfortunately|sadly|so far|currently|at present|at this time|note)[,:]? )?"
_ADMISSION = re.compile(
    _LEAD_IN + word_list("admissions.admissions").pattern.pattern, re.IGNORECASE
)
# With a figure, a citation, a "but" or a conclusion, the sentence reports something after all.
_SUBSTANCE = re.compile(rf"\[\d|{OBJECT}|\b(?:but|although|to (?:suggest|indicate))\b")


def is_admission(sentence: str) -> bool:
    """Whether the sentence does no more than admit a lack of evidence."""
    reports = _SUBSTANCE.search(sentence) or figures_in(sentence, 0, len(sentence))
    return bool(_ADMISSION.match(sentence)) and not reports
