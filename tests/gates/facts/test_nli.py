import sys
from importlib.util import find_spec

import pytest

from copydesk.core.errors import CopydeskError
from copydesk.evidence.documents import Document
from copydesk.gates.facts.verdict import Claim
from copydesk.gates.facts.verifiers.nli import NliVerifier, Scores
from support.facts import against_notes, verdicts

NOTES = "The Wren Bridge cost £4.2 million. The mayor, Ana Ruiz, praised the Wren Bridge."
NLI = {"verifier": "nli"}


@pytest.mark.parametrize(
    ("claim", "scores", "label"),
    [
        ("The bill for the Wren Bridge amounted to £4.2 million.", Scores(1, 0), "supported"),
        ("The bill for the Wren Bridge amounted to £2.4 million.", Scores(1, 0), "unsupported"),
        ("Tom Reed spoke well of the Wren Bridge.", Scores(1, 0), "unsupported"),
        ("The tunnel cost £9 million.", Scores(0, 1), "unsupported"),
        ("The Wren Bridge cost £9 million.", Scores(1, 0), "refuted"),
    ],
)
def test_the_model_cannot_overrule_figures_or_names(claim, scores, label):
    verifier = NliVerifier("scripted", lambda premise, hypothesis: scores)
    assert verifier.verify(Claim(claim), [Document("notes", NOTES)]).label == label


def test_without_the_extra_the_message_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(CopydeskError, match=r"copydesk\[nli\]"):
        against_notes("The Wren Bridge has 9 arches.", NOTES, NLI | {"nli_model": "any/model"})


@pytest.mark.slow
@pytest.mark.skipif(not find_spec("transformers"), reason="the nli extra is not installed")
def test_the_real_model_confirms_a_paraphrase_that_the_rules_cannot():
    text = "The bill for the Wren Bridge amounted to £4.2 million. The Wren Bridge has 9 arches."
    assert verdicts(against_notes(text, NOTES)) == ["unsupported", "unsupported"]
    assert verdicts(against_notes(text, NOTES, NLI)) == ["supported", "unsupported"]
