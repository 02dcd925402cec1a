"""The three verifiers, and the checks that hold whichever one is in use."""

from collections.abc import Sequence
from posixpath import normpath
from urllib.parse import unquote

from copydesk.core.errors import PolicyError
from copydesk.evidence.documents import Document
from copydesk.gates.facts.compare import Comparison
from copydesk.gates.facts.details import find_details, is_speech
from copydesk.gates.facts.inventory import sources_in
from copydesk.gates.facts.passages import terms
from copydesk.gates.facts.verdict import Claim, ClaimVerdict
from copydesk.gates.facts.verifiers.model import ModelVerifier
from copydesk.gates.facts.verifiers.nli import NliVerifier
from copydesk.gates.facts.verifiers.rules import RulesVerifier
from copydesk.scoring.gate import Context

Verifier = RulesVerifier | NliVerifier | ModelVerifier
"""Any verifier. Each has a `name`, and a `verify` method that checks claims against documents."""
_WRONG_CITATION, _WITHDRAWN = 0.6, 0.46


def choose_verifier(context: Context) -> Verifier:
    """Return the verifier that the policy asks for, or else the engine's own."""
    policy = context.policy.facts
    if policy.verifier == "nli":
        folder = context.workspace.root / policy.nli_model
        return NliVerifier(str(folder) if folder.is_dir() else policy.nli_model, context)
    if policy.verifier == "model" and context.models is None:
        raise PolicyError("facts.verifier is `model`, which needs `engine: models`")
    if policy.verifier == "rules" or context.models is None:
        return RulesVerifier()
    return ModelVerifier(context.models, context.policy.models.pick("facts"))


def judge_claims(
    claims: Sequence[Claim],
    documents: Sequence[Document],
    verifier: Verifier,
    article: Sequence[Claim] = (),
) -> list[ClaimVerdict]:
    """Return the verifier's verdict on each claim, after the checks that apply to every verifier.

    A verdict becomes `unsupported` if it rests only on struck or hidden text, or if it accepts a
    misquotation or a wrong citation. `article` is every sentence in order, including these claims.
    """
    if not documents or not claims:
        return [ClaimVerdict() for _ in claims]
    verdicts = verifier.verify(claims, documents, article or claims)
    return [_checked(c, verdict, documents) for c, verdict in zip(claims, verdicts, strict=True)]


def _checked(claim: Claim, verdict: ClaimVerdict, documents: Sequence[Document]) -> ClaimVerdict:
    labels = {evidence.label for evidence in verdict.evidence}
    if verdict.label != "unsupported" and labels and labels <= {"struck", "hidden"}:
        why = f"The only evidence is {verdict.evidence[0].label} text."
        return ClaimVerdict(why=why, evidence=verdict.evidence, doubt=_WITHDRAWN)
    if verdict.label != "supported":
        return verdict
    sources = sources_in(*documents)
    if not all(sources.has(detail) for detail in find_details(claim) if is_speech(detail)):
        comparison = Comparison(claim, sources)
        misquotations = [d for d in comparison.differences() if d.cause == "misquotation"]
        return comparison.verdict(misquotations)
    return _wrong_citation(claim, verdict, documents) or verdict


def _wrong_citation(
    claim: Claim, verdict: ClaimVerdict, documents: Sequence[Document]
) -> ClaimVerdict | None:
    """Return `unsupported` if the cited sources were read, and only others have the claim."""
    targets = set(map(_address, claim.cites))
    cited = [document for document in documents if _address(document.name) in targets]
    if not cited or len(cited) < len(targets):
        return None
    if any(f"{e.source} ".startswith(f"{d.name} ") for e in verdict.evidence for d in cited):
        return None
    needed = terms(claim.text) & terms(" ".join(evidence.quote for evidence in verdict.evidence))
    found = terms(" ".join(p.sentence.text for p in sources_in(*cited).covering(claim, 3)))
    lacking = needed - found
    if len(lacking) * 2 <= len(needed) and not any(term[0].isdigit() for term in lacking):
        return None
    why = f"It cites {cited[0].name}, but these words are in another source."
    return ClaimVerdict(
        why=why, evidence=verdict.evidence, cause="wrong_citation", doubt=_WRONG_CITATION
    )


def _address(target: str) -> str:
    return normpath(unquote(target.partition("#")[0]).replace("\\", "/"))
