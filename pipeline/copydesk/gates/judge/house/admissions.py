"""Sentences that say only that the writer found nothing."""

import re

from copydesk.article import OBJECT
from copydesk.gates.judge.house.figures import figures_in

_EVIDENCE = r"(?:evidence|data|information|sources?|details|figures|findings|research|material)"
_FOUND = r"(?:available|found|provided|given|identified|located|gathered|supplied|retrieved)"
_WAS = r"(?:is|are|was|were|ha(?:s|ve) been|could be)(?: currently| yet)?"
_NOT = r"(?: ?not|n't)"
_LEAD_IN = r"\W*(?:(?:unfortunately|sadly|so far|currently|at present|at this time|note)[,:]? )?"
_FORMS = (
    # "N/A", "Coming soon"
    rf"(?:n/?a|tb[acd]|todo|none|nothing|unknown|pending|not (?:yet )?(?:known|{_FOUND}))\W*$",
    r"(?:to be (?:added|written|confirmed|determined)|coming soon)\W*$",
    # "No evidence was found", but not the finding "There is no evidence that it leaks"
    r"(?:there (?:is|are|was|were) |there's |(?:we|i|(?:our|the|a) (?:search|research))"
    r" (?:have|had|found|could find|turned up) )?"
    r"(?:currently |still |as yet )?(?:no|not enough|insufficient|too little) "
    rf"(?:[\w-]+ ){{0,3}}?{_EVIDENCE}(?:\W*$|(?: {_WAS})? {_FOUND}\b"
    r"| (?:for|on|about|regarding|to|in|exists?|yet|here|at)\b)",
    rf"no (?:[\w-]+ ){{1,6}}{_WAS} {_FOUND} (?:in the (?:\w+ )?{_EVIDENCE}|for this section)",
    # "We could not find any data"
    rf"(?:we|i) (?:(?:could|did|do|have|can){_NOT}|(?:were|was|are|am) (?:unable|not able) to)"
    rf" (?:yet )?(?:find|found|locate|obtain|have)\b.*\b(?:{_EVIDENCE}|anything)\b",
    # "Data on this is not available"
    rf"(?:the )?(?:\w+ )?{_EVIDENCE} (?:[\w-]+ ){{0,5}}(?:could{_NOT} be {_FOUND}"
    rf"|{_WAS}(?:{_NOT} (?:yet )?{_FOUND}| (?:unavailable|lacking|missing|insufficient)))",
    # "The sources do not cover this"
    r"(?:the|our) (?:\w+ )?(?:sources|notes) (?:\w+ )?(?:(?:say|contain|give|provide) no(?:thing)?"
    rf"|(?:do|did){_NOT} (?:cover|say|address|mention|provide|contain|discuss))\b",
    rf"(?:nothing|none) (?:to report|(?:{_WAS} )?(?:{_FOUND}|known))\b",
    rf"(?:more|further) {_EVIDENCE} {_WAS} (?:needed|required)",
    r"this section (?:will be|is (?:empty|left|incomplete)|has no)",
)
_ADMISSION = re.compile(f"{_LEAD_IN}(?:{'|'.join(_FORMS)})", re.IGNORECASE)
# With a figure, a citation, a "but" or a conclusion, the sentence reports something after all.
_SUBSTANCE = re.compile(rf"\[\d|{OBJECT}|\b(?:but|although|to (?:suggest|indicate))\b")


def is_admission(sentence: str) -> bool:
    """Whether the sentence does no more than admit a lack of evidence."""
    reports = _SUBSTANCE.search(sentence) or any(figures_in(sentence, 0, len(sentence)))
    return bool(_ADMISSION.match(sentence)) and not reports
