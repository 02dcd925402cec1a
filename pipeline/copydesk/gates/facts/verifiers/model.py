"""The model verifier. It sees only retrieved text, has no tools, and must quote its evidence."""

from collections.abc import Sequence
from functools import partial

from copydesk.article import WORD
from copydesk.core.errors import BadReply, CutOff
from copydesk.core.result import Evidence
from copydesk.english.names import MINOR_WORDS
from copydesk.english.quotes import Folded
from copydesk.evidence.documents import Document
from copydesk.evidence.resources import digest
from copydesk.gates.facts.verdict import NOT_ADDRESSED, Cause, Claim, ClaimVerdict
from copydesk.gates.facts.verifiers.prompt import SYSTEM, SentenceVerdict, Verdicts, prompt_for
from copydesk.providers.base import side_by_side
from copydesk.providers.gateway import Gateway

SECTION = 100
"""The most sentences that one call is asked about."""
_CALLS_AT_ONCE = 8
_LONGEST_QUOTE = 1500
_UNSUPPORTED, _INVENTED, _DISPUTED, _OVERSTATED = 0.3, 0.55, 0.6, 0.8
"""The doubt that each kind of answer carries. From 0.5 a claim is shown as probably wrong."""
_CAUSES: dict[str | None, tuple[Cause | None, float]] = {
    "invented": ("invented", _INVENTED),
    "outdated": ("may_be_outdated", _UNSUPPORTED),
    "sources_disagree": ("sources_disagree", _DISPUTED),
}
_NO_VERDICT = ClaimVerdict(why="The model gave no verdict on this sentence.", cause="no_verdict")


class ModelVerifier:
    """Asks the `facts` model, and believes it only as far as code can find its quotes."""

    def __init__(self, models: Gateway, model: str) -> None:
        self.name = f"model {model}"
        self.cache_key = f"{self.name} {digest(SYSTEM)}"
        self._models = models

    def verify(
        self, claims: Sequence[Claim], documents: Sequence[Document], article: Sequence[Claim]
    ) -> list[ClaimVerdict]:
        """Return a verdict for each claim, from one call for each `SECTION` of them."""
        ask = partial(self._ask, documents=documents, article=article)
        replies = side_by_side(ask, _sections(list(claims)), _CALLS_AT_ONCE)
        answers = {claim: given for reply in replies for claim, given in reply.items()}
        return [_combined(claim, answers.get(claim, []), documents) for claim in claims]

    def _ask(
        self, claims: list[Claim], documents: Sequence[Document], article: Sequence[Claim]
    ) -> dict[Claim, list[SentenceVerdict]]:
        """Return the model's answers by claim. It is asked again for any that it leaves out."""
        answers: dict[Claim, list[SentenceVerdict]] = {}
        for again in ("", "/again"):
            if not (asked := [claim for claim in claims if claim not in answers]):
                break
            prompt = prompt_for(asked, documents, article)
            key = f"facts/verdicts/{digest(prompt)}{again}"
            try:
                reply = self._models.ask("facts", prompt, Verdicts, key=key)
            except BadReply as error:
                if (again or isinstance(error, CutOff)) and not answers:
                    raise
                continue
            for answer in reply.verdicts:
                if 1 <= answer.id <= len(asked):
                    answers.setdefault(asked[answer.id - 1], []).append(answer)
        return answers


def _sections(claims: list[Claim]) -> list[list[Claim]]:
    """Return the claims in groups of at most `SECTION`, cut before a heading if one is near."""
    sections = []
    while len(claims) > SECTION:
        headings = (at for at in range(SECTION, SECTION // 2, -1) if claims[at].form == "headline")
        cut = next(headings, SECTION)
        sections.append(claims[:cut])
        claims = claims[cut:]
    return [*sections, claims]


def _combined(
    claim: Claim, answers: Sequence[SentenceVerdict], documents: Sequence[Document]
) -> ClaimVerdict:
    """Return the gravest of a sentence's answers, with its other faults in `others`."""
    verdicts = [_checked(claim, answer, documents) for answer in answers]
    faults = [v for v in verdicts if v.is_claim and v.label != "supported"]
    if not faults:
        return max(verdicts, key=lambda verdict: verdict.is_claim, default=_NO_VERDICT)
    faults.sort(key=lambda verdict: (verdict.label != "refuted", -verdict.doubt))
    by_words: dict[tuple[int, int] | None, ClaimVerdict] = {}
    for verdict in faults:
        by_words.setdefault(verdict.fault, verdict)
    first, *others = by_words.values()
    return first.model_copy(update={"others": others})


def _checked(claim: Claim, answer: SentenceVerdict, documents: Sequence[Document]) -> ClaimVerdict:
    """Return the model's verdict if the sources have its quotes, and otherwise `unsupported`."""
    found = [_locate(quote, documents) for quote in answer.quotes]
    evidence = [item for item in found if item]
    places = list(Folded(claim.text).find(answer.wrong or "", any_case="first letter"))
    fault = places[0] if answer.wrong and len(places) == 1 else None
    verdict = partial(ClaimVerdict, evidence=evidence, fault=fault, doubt=_UNSUPPORTED)
    if fault and answer.verdict in ("supported", "not_a_claim"):
        return verdict(why="The model passed this sentence, but also marked words in it as wrong.")
    if answer.verdict == "not_a_claim":
        return ClaimVerdict(is_claim=False)
    if answer.verdict == "unsupported":
        if not evidence:
            return verdict(why=f"{NOT_ADDRESSED} {answer.why}".strip())
        cause, doubt = _CAUSES.get(answer.cause, (None, _UNSUPPORTED))
        if answer.cause == "invented" and not any(item.own for item in evidence):
            doubt = _UNSUPPORTED  # a page from a search is not what the writer worked from
        why = answer.why or "The nearest passage does not bear it out."
        return verdict(why=why, cause=cause, doubt=doubt)
    if not (found and all(found)):
        return verdict(why="The model's evidence for its verdict is not in the sources.")
    if answer.verdict == "supported":
        why = answer.why or "A source says the same."
        return ClaimVerdict(label="supported", why=why, evidence=evidence)
    why, mend = answer.why or "A source says otherwise.", answer.mend if fault else None
    if answer.verdict == "refuted":
        return verdict(label="refuted", why=why, mend=mend)
    return verdict(cause="overstated", doubt=_OVERSTATED, why=why, mend=mend)


def _locate(quote: str, documents: Sequence[Document]) -> Evidence | None:
    """Return where a source has the quote, the article's own first. "The" alone is no quote."""
    if len(quote) > _LONGEST_QUOTE or MINOR_WORDS.issuperset(WORD.findall(quote.casefold())):
        return None
    places = ((d, d.find(quote)) for d in sorted(documents, key=lambda d: not d.own))
    return next((document.evidence(span) for document, span in places if span), None)
