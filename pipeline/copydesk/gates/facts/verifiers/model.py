"""The model verifier. It sees only retrieved text, has no tools, and must quote its evidence."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import count

from copydesk.core.errors import BadReply, CutOff
from copydesk.core.result import Evidence
from copydesk.english.figures import DATE, LABEL, relate
from copydesk.english.quotes import Folded
from copydesk.english.statement import read
from copydesk.evidence.documents import Document
from copydesk.evidence.saved import digest
from copydesk.gates.facts.passages import best_passages, terms
from copydesk.gates.facts.verdict import NO_CLAIM, NOT_ADDRESSED, Claim, ClaimVerdict
from copydesk.gates.facts.verifiers.prompt import SentenceVerdict, Verdicts, prompt_for
from copydesk.gates.facts.verifiers.rules import weigh
from copydesk.providers.base import Models, side_by_side

SECTION = 100
"""The most sentences that one call is asked about."""
_CALLS_AT_ONCE = 8
_LONGEST_QUOTE = 1500
_SHORTEST_EVIDENCE = 3
"""In words, for quotes that share none with the claim."""
_DIGIT = re.compile(r"\d")
_UNSUPPORTED, _DISPUTED, _OVERSTATED = 0.3, 0.6, 0.8
_NO_VERDICT = ClaimVerdict(why="The model gave no verdict on this sentence.", cause="no_verdict")


class ModelVerifier:
    """Asks the `facts` model, and believes it only as far as code can find its quotes."""

    def __init__(self, models: Models, model: str) -> None:
        self.name = self.cache_key = f"model {model}"
        self._models = models

    def verify(
        self, claims: Sequence[Claim], documents: Sequence[Document], article: Sequence[Claim]
    ) -> list[ClaimVerdict]:
        """One call for the article, or for each section of a long one."""
        by_rules = {claim: weigh(claim, documents)[0] for claim in claims}
        worth_asking = [c for c in claims if by_rules[c].is_claim or len(terms(c.text)) > 2]
        if not any(best_passages(claim, documents, 1) for claim in worth_asking):
            return list(by_rules.values())  # no source shares a word with any of them
        ask = partial(self._ask, documents=documents, article=article)
        replies = side_by_side(ask, _sections(worth_asking), _CALLS_AT_ONCE)
        verdicts = by_rules | dict.fromkeys(worth_asking, _NO_VERDICT)
        for claim, answer in (pair for reply in replies for pair in reply.items()):
            verdicts[claim] = _reconcile(claim, _checked(claim, answer, documents), by_rules[claim])
        return [verdicts[claim] for claim in claims]

    def _ask(
        self, claims: list[Claim], documents: Sequence[Document], article: Sequence[Claim]
    ) -> dict[Claim, SentenceVerdict]:
        """The model's answers. It is asked once more for any that it leaves out."""
        answers: dict[Claim, SentenceVerdict] = {}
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
            by_number = {answer.id: answer for answer in reversed(reply.verdicts)}
            answers |= {c: by_number[n] for n, c in zip(count(1), asked) if n in by_number}
        return answers


def _sections(claims: list[Claim]) -> list[list[Claim]]:
    """The claims in as few runs as will do, each ending before a heading if one is near."""
    sections = []
    while len(claims) > SECTION:
        headings = (at for at in range(SECTION, SECTION // 2, -1) if claims[at].form == "headline")
        cut = next(headings, SECTION)
        sections.append(claims[:cut])
        claims = claims[cut:]
    return [*sections, claims]


def _checked(claim: Claim, answer: SentenceVerdict, documents: Sequence[Document]) -> ClaimVerdict:
    """The model's answer, as far as its quotes bear it out."""
    if answer.verdict == "not_a_claim":
        return NO_CLAIM
    found = [_locate(quote, documents) for quote in answer.quotes]
    evidence = [item for item in found if item]
    quoted = " ".join(item.quote for item in evidence)
    unconfirmed = partial(ClaimVerdict, evidence=evidence[:2], doubt=_UNSUPPORTED)
    if answer.verdict == "unsupported":
        why = answer.why or "The nearest passage does not bear it out."
        return unconfirmed(why=why if evidence else f"{NOT_ADDRESSED} {answer.why}".strip())
    bears_on_it = terms(quoted) & terms(claim.text) or len(quoted.split()) >= _SHORTEST_EVIDENCE
    if not all(found) or not bears_on_it:
        return unconfirmed(why="The model's evidence for its verdict is not in the sources.")
    if answer.verdict == "supported":
        if figure := _unfounded_figure(claim.text, quoted):
            return unconfirmed(why=f"The model's evidence for it does not give {figure}.")
        why = answer.why or "A source says the same."
        return ClaimVerdict(label="supported", why=why, evidence=evidence)
    places = list(Folded(claim.text).find(answer.wrong or "", any_case="first letter"))
    fault = places[0] if answer.wrong and len(places) == 1 else None
    verdict = ClaimVerdict(
        why=answer.why or "A source says otherwise.",
        evidence=evidence,
        fault=fault,
        mend=answer.mend if fault else None,
    )
    if answer.verdict == "refuted":
        return verdict.model_copy(update={"label": "refuted"})
    return verdict.model_copy(update={"cause": "overstated", "doubt": _OVERSTATED})


def _reconcile(claim: Claim, verdict: ClaimVerdict, by_rules: ClaimVerdict) -> ClaimVerdict:
    """Take the rules' exact correction when both refute. Where they clash, a person decides."""
    if by_rules.label == verdict.label == "refuted" and by_rules.corrections:
        return by_rules.model_copy(update={"why": verdict.why})
    if by_rules.cause == "sources_disagree":
        return by_rules
    disputed = {"label": "unsupported", "cause": "sources_disagree", "doubt": _DISPUTED}
    if by_rules.label == "refuted" and (verdict.label == "supported" or not verdict.is_claim):
        why = f"{by_rules.why} The model saw no fault in it."
        return by_rules.model_copy(update=disputed | {"why": why, "corrections": []})
    changed = terms(claim.text[slice(*verdict.fault or (0, None))]) - terms(verdict.mend or "")
    changes_a_figure = any(term[0].isdigit() for term in changed)
    if by_rules.label == "supported" and verdict.label == "refuted" and changes_a_figure:
        why = f"{verdict.why} A word-for-word reading finds the figure right."
        evidence = [*verdict.evidence, *by_rules.evidence]
        return verdict.model_copy(update=disputed | {"why": why, "evidence": evidence})
    # A figure or a quotation is never waved through as opinion.
    is_checkable = claim.quotations or _DIGIT.search(claim.text)
    is_doubted = by_rules.label == "unsupported" and not by_rules.is_open and by_rules.is_claim
    return by_rules if not verdict.is_claim and is_checkable and is_doubted else verdict


def _unfounded_figure(claim: str, quoted: str) -> str:
    """An amount that the quotes cannot yield, since they hold no figure or just one other."""
    given = read(quoted).figures
    for figure in read(claim).figures:
        written = claim[slice(*figure.span)]
        if figure.kind == DATE or figure.kind.startswith(LABEL) or not _DIGIT.search(written):
            continue
        # With two of its kind, the claim may be their sum or their difference.
        relations = [relate(figure, other) for other in given if other.kind == figure.kind]
        if relations == ["conflicts"] or not (given or _DIGIT.search(quoted)):
            return written
    return ""


def _locate(quote: str, documents: Sequence[Document]) -> Evidence | None:
    if len(quote) > _LONGEST_QUOTE:
        return None
    places = ((d, d.find(quote)) for d in sorted(documents, key=lambda d: not d.own))
    return next((document.evidence(span) for document, span in places if span), None)
