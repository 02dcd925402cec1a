"""A sentence that a field repeats changes everywhere or nowhere, and is shown unescaped."""

import json
from pathlib import Path

import pytest

from copydesk.article import Draft
from copydesk.fixer import Attempts, repair
from support.desk import checks_for, context_for, deduction, fenced_in, revise, script

BODY = "Volunteers meet there to mend chairs, drink tea and argue about the paint for the door.\n"
HEADED = f"---\ntitle: 'The hall''s terribly cold'\n---\n\n# The hall's terribly cold\n\n{BODY}"
DESCRIBED = f"---\ndescription: It is terribly cold.\n---\n\nIt is terribly cold. {BODY}"


def run(text, quote="terribly cold", keeps=lambda edit: True, **policy):
    def judge(article, *_):
        return [deduction(quote, 12)] if quote in article else []

    context = context_for(script(judge, lambda span: "cold", keeps), **policy)
    return revise(text, context), context.models.asked


@pytest.mark.parametrize("text", [HEADED, DESCRIBED])
def test_a_repeated_sentence_is_charged_asked_about_and_checked_once_and_changed_everywhere(text):
    revision, asked = run(text)
    assert revision.best.draft.text == text.replace("terribly ", "")
    assert revision.scores == [0.88, 1]
    fixer, meaning = (call.text for call in asked if call.role != "judge")
    assert len(json.loads(fenced_in(fixer, "spans"))) == 1
    assert len(json.loads(fenced_in(meaning, "edits"))) == 1


def test_a_title_is_checked_against_the_text_that_it_introduces_and_not_against_its_twin():
    _, asked = run(HEADED)
    [edit] = json.loads(fenced_in(next(c.text for c in asked if c.role == "meaning"), "edits"))
    assert edit.keys() == {"id", "before", "after", "introduces"}
    assert edit["introduces"] == BODY.strip()


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        (HEADED, {"keeps": lambda edit: False}),
        (HEADED, {"loop": {"max_changed": 0.06}}),
        (f"{HEADED}\nSee [above](#the-halls-terribly-cold).\n", {}),
    ],
)
def test_twins_are_left_together(text, settings):
    revision, _ = run(text, "The hall's terribly cold", **settings)
    assert revision.best.draft.text == text


def test_a_finding_on_the_title_alone_mends_the_heading_too():
    draft, start = Draft(HEADED), HEADED.index("terribly")
    fields = {"gate": "judge", "rule": "deduction", "category": "voice", "why": "", "fix": ""}
    finding = draft.finding(start, start + len("terribly cold"), **fields)
    done = repair(draft, [finding], Attempts(), context_for(script(None, lambda span: "cold")))
    assert done.candidate.text == HEADED.replace("terribly ", "")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", f"---\ndescription: 'Let''s delve into Ann''s hall, it''s huge.'\n---\n\n{BODY}"),
        (
            "a.html",
            f"<meta name=description content='Let&#39;s delve into it&#39;s hall.'><p>{BODY}",
        ),
    ],
)
def test_no_model_is_shown_an_escape(name, text):
    def answer(asked):
        if asked.role == "meaning":
            return checks_for(asked.text, lambda edit: False)
        if asked.role == "fixer":
            return {"replacements": [{"id": 1, "text": "Here's"}]}
        return {"deductions": [deduction("Let's delve into", 30)]}

    context = context_for(answer)
    revise(text, context, ["tells", "judge"], Path(name))
    assert {call.role for call in context.models.asked} == {"tells", "judge", "fixer", "meaning"}
    assert not [
        call.role for call in context.models.asked if "''" in call.text or "&#" in call.text
    ]
