"""The three verifiers, and the checks that hold whichever one is in use."""

from collections.abc import Sequence

from copydesk.core.errors import PolicyError
from copydesk.evidence.documents import Document
from copydesk.gates.facts.age import allow_for_age
from copydesk.gates.facts.quotations import misquotation
from copydesk.gates.facts.verdict import Claim, ClaimVerdict, Verifier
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


def judge_claim(claim: Claim, documents: Sequence[Document], verifier: Verifier) -> ClaimVerdict:
    """The verifier's verdict, unless a quotation is in no source or a figure may be out of date."""
    if not documents:
        return ClaimVerdict()
    verdict = misquotation(claim, documents) or verifier.verify(claim, documents)
    return allow_for_age(claim, verdict, documents)
