import sys
from importlib.util import find_spec

import pytest

from copydesk.core.cache import MemoryCache
from copydesk.core.errors import CopydeskError
from copydesk.evidence.documents import Document
from copydesk.gates.facts.verdict import Claim
from copydesk.gates.facts.verifiers import judge_claim, nli
from copydesk.gates.facts.verifiers.entailment import Scores
from copydesk.gates.facts.verifiers.nli import NliVerifier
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
def test_the_model_cannot_overrule_figures_or_names(claim, scores, label):
    verifier = NliVerifier("scripted", Scripted(scores))
    assert judge_claim(Claim(claim), [Document("notes", NOTES)], verifier).label == label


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
    cache = MemoryCache()
    for fingerprint in ("old", "old", "new"):
        model.fingerprint = fingerprint
        against_notes(BILL, NOTES, NLI, cache=cache)
    assert len(model.batches) == 2


def test_a_contradiction_counts_only_on_the_same_subject(model):
    model.scores = Scores(0, 1)
    result = against_notes("Ana Ruiz attacked the Wren Bridge. Ana Ruiz owns 9 goats.", NOTES, NLI)
    assert [finding.probably_wrong for finding in result.findings] == [True, False]


STORY = (
    "Ana Ruiz leads the council. The weather was fine. The council built the Wren Bridge."
    " Boats pass under the Wren Bridge daily. Anglers like the river bank."
)
RETOLD = (
    "Ana Ruiz leads the council. The council built the Wren Bridge."
    " Boats pass under the Wren Bridge with ease and grace."
)


@pytest.mark.parametrize(
    ("second", "wrong"), [(Scores(1, 0), []), (Scores(0.5, 0), [False]), (Scores(0, 0), [True])]
)
def test_a_retelling_is_called_wrong_only_after_a_second_look_at_more(monkeypatch, second, wrong):
    class TwoLooks(Scripted):
        def __call__(self, pairs):
            self.scores = second if self.batches else Scores(0, 0)
            return super().__call__(pairs)

    model = TwoLooks(None)
    monkeypatch.setattr(nli, "load_entailer", lambda name: model)
    assert [f.probably_wrong for f in against_notes(RETOLD, STORY, NLI).findings] == wrong
    ((narrow, _),), ((wide, _),) = model.batches
    assert "Ana Ruiz" in wide and "Ana Ruiz" not in narrow


@pytest.mark.parametrize(
    ("claim", "notes"),
    [
        ("The quay costs £2m.", "The quay is expected to cost £2m."),
        ("Work on the quay started in October.", "Work on the quay will start in October."),
        ("Rescues rose to 23 in 2024.", "There were 23 rescues in 2024, against 31 in 2023."),
        ("The quay costs £2m.", "The quay costs £2m. The clerk disputes it."),
    ],
)
def test_the_model_cannot_confirm_a_plan_a_sum_or_a_doubted_figure(model, claim, notes):
    assert verdicts(against_notes(claim, notes, NLI)) == ["unsupported"]


@pytest.mark.slow
@pytest.mark.skipif(not find_spec("transformers"), reason="the nli extra is not installed")
@pytest.mark.parametrize(
    ("precision", "in_bytes", "tolerance"),
    [("float32", False, 1e-4), ("float32", True, 0.1), ("bfloat16", False, 0.15)],
)
def test_speeding_a_network_up_keeps_its_output(precision, in_bytes, tolerance):
    import torch
    from transformers import DebertaV2Config, DebertaV2Model

    from copydesk.gates.facts.verifiers.speedups import speed_up

    torch.manual_seed(0)
    size = {"hidden_size": 32, "intermediate_size": 64, "num_attention_heads": 4}
    attention = {"relative_attention": True, "share_att_key": True, "pos_att_type": ["p2c", "c2p"]}
    config = DebertaV2Config(
        vocab_size=50,
        num_hidden_layers=2,
        position_buckets=16,
        initializer_range=0.2,
        **size,
        **attention,
    )
    network = DebertaV2Model(config).to(getattr(torch, precision)).eval()
    batches = [torch.randint(50, shape) for shape in ((1, 5), (3, 40))]
    with torch.inference_mode():
        before = [network(batch)[0] for batch in batches]
        speed_up(network, in_bytes=in_bytes)
        for batch, expected in zip(batches, before, strict=True):
            assert (network(batch)[0] - expected).abs().mean() < tolerance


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
