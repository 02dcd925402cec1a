"""Find the likeliest invention in a text that only retells its sources, such as a summary.

Without a model, a writer's own colour cannot be told from an invented detail: both are words that
no source has. But where nearly every sentence is drawn from the sources, the one that strays
furthest is often wrong. In an article with a voice of its own, nothing is made of such words.
"""

from collections.abc import Iterable, Mapping
from itertools import groupby

from copydesk.core.result import PROBABLY_WRONG
from copydesk.english.statement import Word
from copydesk.gates.facts.passages import Index, terms
from copydesk.gates.facts.verdict import Claim, ClaimVerdict
from copydesk.gates.facts.wording import wording_of

_DRAWN = 0.8
"""The share of a retelling's sentences that are drawn from its sources."""
_SHARED_WORDS = 3
_FEWEST_SENTENCES = 3


def absent_words(claim: Claim, index: Index) -> list[Word]:
    """The claim's words that no source has in any form."""
    return [word for word in wording_of(claim).asserted.content if not index.has_kin(word.stem)]


def with_stray(claim: Claim, verdict: ClaimVerdict, stray: float) -> ClaimVerdict:
    """The verdict with how far its claim strays. One that is supported does not stray at all."""
    is_exempt = verdict.label != "unsupported" or claim.form != "sentence" or claim.text[-1] in ":?"
    return verdict if is_exempt else verdict.model_copy(update={"stray": stray})


def likeliest_invention(
    verdicts: Mapping[Claim, ClaimVerdict], index: Index
) -> dict[Claim, ClaimVerdict]:
    """A graver verdict for the claim that strays furthest, if nothing else is probably wrong."""
    claim = max(verdicts, key=lambda claim: verdicts[claim].stray, default=None)
    if claim is None or verdicts[claim].stray < 1 or not is_a_retelling(verdicts, index):
        return {}
    if any(v.label == "refuted" or v.doubt >= PROBABLY_WRONG for v in verdicts.values()):
        return {}
    absent = absent_words(claim, index)
    listed = ", ".join(f"“{claim.text[word.start : word.end]}”" for word in absent[:6])
    why = "The rest of the text keeps close to its sources, but they do not bear this out."
    clauses = [list(words) for _, words in groupby(absent, lambda word: word.clause)]
    most = max(clauses, key=len, default=[])
    verdict = ClaimVerdict(
        why=f"{why} None has {listed}." if absent else why,
        evidence=[passage.evidence for passage in index.best(claim, 1)],
        doubt=PROBABLY_WRONG,
        fault=(most[0].start, most[-1].end) if len(most) > 1 else None,
    )
    return {claim: verdict}


def is_a_retelling(claims: Iterable[Claim], index: Index) -> bool:
    """Whether nearly all of a text's sentences are drawn from its sources."""

    def is_drawn(claim: Claim) -> bool:
        nearest = (terms(passage.sentence.text) for passage in index.covering(claim, 2))
        return len(terms(claim.text) & frozenset().union(*nearest)) >= _SHARED_WORDS

    claims = [claim for claim in claims if claim.form != "headline" and claim.text[-1] != ":"]
    return len(claims) >= _FEWEST_SENTENCES and sum(map(is_drawn, claims)) >= _DRAWN * len(claims)
