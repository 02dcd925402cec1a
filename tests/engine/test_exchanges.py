"""A capable model's own replies, replayed through the judge, the guards and the meaning check."""

import json
from pathlib import Path

import pytest

from support.desk import context_for, revise, seat_of

FOLDER = Path(__file__).parents[1] / "data" / "exchanges"


@pytest.mark.parametrize(("name", "turned_down"), [("idempotency", 0), ("heat-pumps", 1)])
def test_a_models_honest_replies_end_in_the_revised_text(name, turned_down):
    replies = json.loads((FOLDER / f"{name}.json").read_text("utf-8"))

    def answer(asked):
        round = seat_of(asked)[0]
        return replies[asked.role][round if asked.role == "judge" else round - 1]

    revision = revise((FOLDER / f"{name}.md").read_text("utf-8"), context_for(answer))

    assert revision.scores[0] < 0.75 and revision.outcome == "passed"
    assert revision.best.draft.text == (FOLDER / f"{name}.revised.md").read_text("utf-8")
    refusals = [edit.refusal for round in revision.rounds for edit in round.refused]
    assert [why.split(":")[0] for why in refusals] == ["changes the meaning"] * turned_down
