"""The model verifier's one call for an article, and the corrections that follow from it."""

import json
import re
import shutil
from pathlib import Path

import pytest

from copydesk.article import Draft
from copydesk.core.cache import Cache
from copydesk.gates.facts import grade
from copydesk.gates.facts.verifiers.prompt import WHOLE
from support.command import copydesk
from support.facts import against_notes, article, context, verdicts
from support.model_server import ModelServer
from support.scripted import ScriptedModels
from support.shared import REPO
from support.web import HOST, as_json, html

RECORDED = REPO / "tests/data/fact-checks"
NO_SEARCH = {"search": "none"}
COST = "The Wren Bridge cost £4.2 million."


def numbered(asked):
    return re.findall(r"\[(\d+)\] ", asked.text)


def all_supported(asked):
    answers = ({"id": n, "quotes": [COST], "verdict": "supported"} for n in numbered(asked))
    return {"verdicts": list(answers)}


def recorded(name):
    """Answers as a capable model did. Its verdicts are kept by how each sentence opens."""
    shutil.copytree(RECORDED, ".", dirs_exist_ok=True)
    given = json.loads(Path(f"{name}.model-written.json").read_text("utf-8"))

    def answer(asked):
        sentences = re.findall(r"\[(\d+)\] (.*?)(?= \[\d+\] |$)", asked.text, re.M)
        sentences = [(n, re.sub(", Best for [^,]*,", "", text)) for n, text in sentences]
        unseen = {"verdict": "not_a_claim"}
        return {"verdicts": [{"id": n, **given.get(text[:50], unseen)} for n, text in sentences]}

    return answer


@pytest.mark.parametrize(
    ("name", "mends"),
    [
        ("01-news", [("$12.5", "$15.2"), ("Raman", "Brandt")]),
        ("03-roundup", [("5", "3"), ("plus an", "but no")]),
        ("08-market", [("up", "down"), ("will need", "may need up to")]),
    ],
)
def test_a_models_own_reply_finds_the_slips_and_the_run_mends_them(name, mends):
    answer = recorded(name)
    models = ScriptedModels(answer)
    result = grade(Draft.read(Path(f"{name}.md")), context(facts=NO_SEARCH, models=models))
    wrong = [(f.quote, f.replacement or f.suggestion) for f in result.findings if f.probably_wrong]
    assert (wrong, len(models.asked)) == (mends, 1)
    assert sum(finding.not_confirmed for finding in result.findings) <= 2

    replies = iter([answer(models.asked[0])])

    def script(request):
        if "verdicts" in request.wants:
            later = [{"id": n, "verdict": "not_a_claim"} for n in numbered(request)]
            return next(replies, {"verdicts": later})
        if "replacements" in request.wants:
            spans = json.loads(re.search(r"<spans-\w+>(.*)</spans", request.text, re.S)[1])
            return {
                "replacements": [{"id": s["id"], "text": dict(mends)[s["quote"]]} for s in spans]
            }
        checks = ({"id": n, "keeps_meaning": True, "reads_well": True, "why": ""} for n in (1, 2))
        return {"checks": list(checks)}

    with ModelServer(script) as server:
        Path("policy.yaml").write_text(server.policy_yaml(facts=NO_SEARCH))
        ran = copydesk("run", f"{name}.md", "--gates", "facts", "--format", "json")
    edits = json.loads(ran.out)["articles"][0]["edits"]
    assert sorted((edit["before"], edit["after"]) for edit in edits) == sorted(mends)


def test_a_verdict_that_is_left_out_is_asked_for_once_more_and_never_passes():
    def only_the_first(asked):
        return {"verdicts": all_supported(asked)["verdicts"][:1]}

    models, facts = ScriptedModels(only_the_first), NO_SEARCH | {"unconfirmed": "list"}
    text = " ".join(f"The Wren Bridge cost {who} £4.2 million." for who in ("us", "them", "you"))
    result = against_notes(text, COST, facts, models=models)
    assert [len(numbered(asked)) for asked in models.asked] == [3, 2]
    assert (verdicts(result), result.status) == (
        ["supported", "supported", "unsupported"],
        "failed",
    )


def test_only_the_changed_sentence_is_judged_again():
    cache, models = Cache(), ScriptedModels(all_supported)
    for verb in ("paid", "gave"):
        against_notes(
            f"{COST} Taxpayers {verb} £4.2 million.", COST, NO_SEARCH, models=models, cache=cache
        )
    assert f"{COST} [1] Taxpayers gave" in models.asked[1].text


def test_a_long_article_is_sent_a_section_at_a_time():
    sections = (
        f"## Part {p}\n\n" + " ".join(f"Bridge {p}{n} cost £4.2 million." for n in range(60))
        for p in "AB"
    )
    models = ScriptedModels(all_supported)
    against_notes("\n\n".join(sections), COST, NO_SEARCH, models=models)
    assert len(models.asked) == 2
    assert sum(len(numbered(asked)) for asked in models.asked) >= 120


def test_long_sources_are_cut_to_the_passages_that_bear_on_the_claims():
    filler = "".join(f"Minute {n} was read and agreed by the clerk.\n\n" for n in range(1500))
    models = ScriptedModels(all_supported)
    result = against_notes(COST, f"{filler}# Costs\n\n{filler}{COST}", NO_SEARCH, models=models)
    (asked,) = models.asked
    assert result.status == "passed"
    assert len(asked.text) < WHOLE and "(under the heading: Costs)" in asked.text


def test_claims_on_one_subject_share_a_search(site):
    facts = f"{COST} The Wren Bridge is 312 metres long."
    site.routes["/search"] = as_json({"results": [{"url": site.url("/a")}]})
    site.routes["/a"] = html(facts)
    policy = {
        "search": "searxng",
        "search_url": site.url(host="search.test"),
        "allow_hosts": [HOST],
    }
    assert grade(article(facts), context(facts=policy)).status == "passed"
    assert {hit.query["q"] for hit in site.hits("/search")} == {"Wren Bridge cost"}
