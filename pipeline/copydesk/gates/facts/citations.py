"""A claim that cites one source is not borne out by another."""

from collections.abc import Sequence
from posixpath import normpath
from urllib.parse import unquote

from copydesk.evidence.documents import Document
from copydesk.gates.facts.passages import index_of, terms
from copydesk.gates.facts.verdict import Claim, ClaimVerdict
from copydesk.gates.facts.wording import wording_of

_DOUBT = 0.6


def check_citation(
    claim: Claim, verdict: ClaimVerdict, documents: Sequence[Document]
) -> ClaimVerdict:
    """The verdict, or `unsupported` if the cited source was read and only others have the claim."""
    targets = {_address(target) for target in claim.cites}
    cited = [document for document in documents if _address(document.name) in targets]
    if verdict.label != "supported" or not cited or len(cited) < len(targets):
        return verdict
    if any(f"{e.source} ".startswith(f"{d.name} ") for e in verdict.evidence for d in cited):
        return verdict
    needed = terms(wording_of(claim).asserted.text)
    needed &= terms(" ".join(evidence.quote for evidence in verdict.evidence))
    found = terms(" ".join(p.sentence.text for p in index_of(cited).covering(claim, 3)))
    lacking = needed - found
    if len(lacking) * 2 <= len(needed) and not any(term[0].isdigit() for term in lacking):
        return verdict
    why = f"It cites {cited[0].name}, which does not say this. Another source does."
    return ClaimVerdict(why=why, evidence=verdict.evidence, cause="wrong_citation", doubt=_DOUBT)


def cites(claim: Claim, document: Document) -> bool:
    """Whether the claim links to this very source."""
    return _address(document.name) in map(_address, claim.cites)


def _address(target: str) -> str:
    return normpath(unquote(target.partition("#")[0]).replace("\\", "/"))
