"""The three verifiers, and the checks that hold whichever one is in use."""

from collections.abc import Sequence

from copydesk.core.errors import PolicyError
from copydesk.evidence.documents import Document
from copydesk.gates.facts.age import allow_for_age
from copydesk.gates.facts.citations import check_citation
from copydesk.gates.facts.quotations import misquotation
from copydesk.gates.facts.verdict import NO_CLAIM, Claim, ClaimVerdict, Verifier
from copydesk.gates.facts.verifiers.model import ModelVerifier
from copydesk.gates.facts.verifiers.nli import NliVerifier
from copydesk.gates.facts.verifiers.rules import RulesVerifier
from copydesk.scoring.gate import Context


def choose_verifier(context: Context) -> Verifier:
    """The verifier that the policy asks for, or else the engine's own."""
    policy = context.policy.facts
    if policy.verifier == "nli":
        folder = context.workspace.root / policy.nli_model
        return NliVerifier(str(folder) if folder.is_dir() else policy.nli_model)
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
    """The verifier's verdicts, but for misquotations, wrong citations and figures that aged."""
    if not documents:
        return [NO_CLAIM if claim.is_plain else ClaimVerdict() for claim in claims]
    verdicts = {claim: found for claim in claims if (found := misquotation(claim, documents))}
    rest = [claim for claim in claims if claim not in verdicts]
    judged = verifier.verify(rest, documents, article or claims) if rest else []
    for claim, verdict in zip(rest, judged, strict=True):
        verdicts[claim] = allow_for_age(claim, check_citation(claim, verdict, documents), documents)
    return [verdicts[claim] for claim in claims]


def judge_claim(claim: Claim, documents: Sequence[Document], verifier: Verifier) -> ClaimVerdict:
    """The verdict on one claim that stands alone."""
    return judge_claims([claim], documents, verifier)[0]
