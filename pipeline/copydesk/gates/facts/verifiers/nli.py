"""The `nli` verifier: the keyless rules first, then a local entailment model where they abstain."""

import threading
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from copydesk.article import Span
from copydesk.core.errors import CopydeskError
from copydesk.english.figures import relate
from copydesk.english.statement import read
from copydesk.evidence.documents import Document
from copydesk.gates.facts.passages import Passage, best_passages, mentions
from copydesk.gates.facts.verdict import Claim, ClaimVerdict
from copydesk.gates.facts.verifiers.rules import RulesVerifier
from copydesk.gates.facts.verifiers.rules.speakers import is_speech

_WINDOWS = 2
_WINDOW_WORDS = 90
_ENTAILED = 0.9
_CONTRADICTED = 0.95
_LOCK = threading.Lock()  # neither loading nor the tokenizer is safe across threads


class Scores(NamedTuple):
    """How likely a premise makes a hypothesis true, and how likely false."""

    entailment: float
    contradiction: float


Scorer = Callable[[str, str], Scores]


class NliVerifier:
    """Understands paraphrase. Code still checks figures and names, which the model is bad at."""

    def __init__(self, model: str, scorer: Scorer | None = None) -> None:
        self.name = f"nli {model}"
        self._model, self._scorer = model, scorer

    def verify(self, claim: Claim, documents: Sequence[Document]) -> ClaimVerdict:
        """The rules' verdict if they reach one, else the model's on the best passages."""
        by_rules = RulesVerifier().verify(claim, documents)
        if by_rules.label != "unsupported" or by_rules.doubt or is_speech(claim):
            return by_rules
        against = None
        for passage in best_passages(claim, documents, _WINDOWS):
            document, window = passage.document, _window(passage)
            evidence = document.evidence(window)
            premise = f"{document.title}: {evidence.quote}" if document.title else evidence.quote
            scores = self._score(premise, _hypothesis(claim))
            if scores.entailment >= _ENTAILED and _has_the_particulars(claim, premise, document):
                why = "A source says the same in other words."
                return ClaimVerdict(label="supported", why=why, evidence=[evidence])
            if scores.contradiction >= _CONTRADICTED and _is_on_the_subject(claim, passage):
                against = against or evidence
        if against is None:
            return by_rules
        return ClaimVerdict(label="refuted", why="A source says otherwise.", evidence=[against])

    def _score(self, premise: str, hypothesis: str) -> Scores:
        with _LOCK:
            return (self._scorer or load_scorer(self._model))(premise, hypothesis)


def _window(passage: Passage) -> Span:
    for before, after in ((1, 1), (1, 0)):
        if sum(len(s.text.split()) for s in passage.around(before, after)) <= _WINDOW_WORDS:
            return passage.window(before, after)
    return passage.sentence.span


def _hypothesis(claim: Claim) -> str:
    """The claim, with its opening pronoun replaced by what it stands for."""
    first, _, rest = claim.text.partition(" ")
    subject = read(claim.before).subject
    if subject and first in ("It", "He", "She", "They"):
        return f"{claim.before[subject[0].start : subject[-1].end]} {rest}"
    return claim.text


def _has_the_particulars(claim: Claim, premise: str, document: Document) -> bool:
    said, given = read(claim.text), read(premise).figures
    for figure in said.figures:
        relations = {relate(figure, other) for other in given}
        if "agrees" not in relations and (figure.bound == "exact" or "conflicts" in relations):
            return False
    return all(mentions(document, name.stem) for name in said.names)


def _is_on_the_subject(claim: Claim, passage: Passage) -> bool:
    """The model calls any two different events a contradiction, so code must see that it is one."""
    said, source = read(claim.text), read(passage.sentence.text)
    known = source.stems | read(passage.document.title).stems
    return (
        not said.figures
        and bool(said.subject)
        and all(word.stem in known for word in said.subject)
        and len(said.stems & known) >= 0.6 * len(said.stems)
    )


@cache
def load_scorer(model: str) -> Scorer:
    """Load a three-way entailment model from a folder or, once, from Hugging Face."""
    try:
        import torch
        import transformers
    except ImportError:
        message = "facts.verifier is `nli`, which needs `pip install 'copydesk[nli]'`"
        raise CopydeskError(message) from None
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(model)
        network = transformers.AutoModelForSequenceClassification.from_pretrained(
            model, dtype=torch.float32, use_safetensors=True
        )
    except (OSError, ValueError) as error:
        cause = str(error).splitlines()[0]
        raise CopydeskError(f"facts.nli_model: {model} cannot be loaded: {cause}") from None
    labels = {label.lower(): int(index) for index, label in network.config.id2label.items()}
    if not set(Scores._fields) <= set(labels):
        raise CopydeskError(f"facts.nli_model: {model} has no entailment and contradiction labels")

    def score(premise: str, hypothesis: str) -> Scores:
        tokens = tokenizer(
            premise, hypothesis, truncation=True, max_length=512, return_tensors="pt"
        )
        with torch.inference_mode():
            shares = network(**tokens).logits[0].softmax(0).tolist()
        return Scores(*(shares[labels[name]] for name in Scores._fields))

    return score
