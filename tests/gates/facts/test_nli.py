import sys
from importlib.util import find_spec

import pytest

from copydesk.core.cache import Cache
from copydesk.core.errors import CopydeskError
from copydesk.gates.facts.verifiers import nli
from copydesk.gates.facts.verifiers.entailment import Scores
from support.facts import against_notes, verdicts

NOTES = "The Wren Bridge cost £4.2 million. The mayor, Ana Ruiz, praised the Wren Bridge."
BILL = "The bill for the Wren Bridge amounted to £4.2 million."
NLI = {"verifier": "nli"}


class Scripted:
    fingerprint = ""

    def __init__(self, scores):
        self.scores, self.batches = scores, []

    def __call__(self, pairs):
        self.batches.append(pairs)
        return [self.scores] * len(pairs)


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
def test_the_model_cannot_overrule_figures_or_names(model, claim, scores, label):
    model.scores = scores
    assert verdicts(against_notes(claim, NOTES, NLI)) == [label]


@pytest.fixture
def model(monkeypatch):
    scripted = Scripted(Scores(1, 0))
    monkeypatch.setattr(nli, "load_entailer", lambda name: scripted)
    return scripted


def test_an_article_is_one_batch_with_evidence_from_several_sentences(model):
    text = f"{BILL} Ana Ruiz spoke well of the £4.2 million crossing."
    assert verdicts(against_notes(text, NOTES, NLI)) == ["supported", "supported"]
    (batch,) = model.batches
    assert (len(batch), batch[1][0]) == (2, NOTES)


def test_new_weights_under_the_old_name_are_asked_afresh(model):
    cache = Cache()
    for fingerprint in ("old", "old", "new"):
        model.fingerprint = fingerprint
        against_notes(BILL, NOTES, NLI, cache=cache)
    assert len(model.batches) == 2


def test_a_rounded_figure_is_no_contradiction(model):
    model.scores = Scores(0, 1)
    (finding,) = against_notes("Turnout was 62%.", "Turnout was 61.8%.", NLI).findings
    assert finding.not_confirmed


def test_a_contradiction_counts_only_on_the_same_subject(model):
    model.scores = Scores(0, 1)
    result = against_notes("Ana Ruiz attacked the Wren Bridge. Ana Ruiz owns 9 goats.", NOTES, NLI)
    assert [finding.probably_wrong for finding in result.findings] == [True, False]


@pytest.mark.parametrize(
    ("claim", "notes"),
    [
        ("The quay costs £2m.", "The quay is expected to cost £2m."),
        ("Reed stole £9,000.", "Police allege that Reed stole £9,000."),
        ("The drug cuts the risk by 30%.", "The drug cuts the risk by 30% (in mice)."),
        ("Tom Reed joined us. He is aged 78.", "Bill Reed is retired. He is 78."),
        ("Profit slid to £5m from £4m.", "| | 2025 | 2024 |\n|-|-|-|\n| Profit | £4m | £5m |"),
        ("Each dose has 400 mg.", "Each dose has 400 mcg."),
        ("The quay costs £2m.", "~~The quay costs £2m.~~"),
        ("The quay costs £2m.", "The quay costs £2m. The clerk disputes it."),
    ],
)
def test_the_model_cannot_confirm_a_plan_another_unit_or_a_doubted_figure(model, claim, notes):
    assert verdicts(against_notes(claim, notes, NLI))[-1] == "unsupported"


@pytest.mark.parametrize(("padding", "is_called_wrong"), [(20, True), (0, False)])
def test_only_in_a_summary_is_a_claim_that_no_line_entails_called_wrong(
    model, padding, is_called_wrong
):
    model.scores = Scores(0, 0)
    text = f"{NOTES} The Wren Bridge swayed badly in high winds."
    (finding,) = against_notes(text, NOTES + " Boats pass daily." * padding, NLI).findings
    assert finding.probably_wrong == is_called_wrong


def test_without_the_extra_the_message_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(CopydeskError, match=r"pip install '.\[nli\]'"):
        against_notes("The Wren Bridge has 9 arches.", NOTES, NLI | {"nli_model": "any/model"})


@pytest.mark.slow
@pytest.mark.skipif(not find_spec("transformers"), reason="the nli extra is not installed")
def test_the_real_model_confirms_a_paraphrase_that_the_rules_cannot():
    text = "The bill for the Wren Bridge amounted to £4.2 million. The Wren Bridge has 9 arches."
    assert verdicts(against_notes(text, NOTES)) == ["unsupported", "unsupported"]
    assert verdicts(against_notes(text, NOTES, NLI)) == ["supported", "unsupported"]
