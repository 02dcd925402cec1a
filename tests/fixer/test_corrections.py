"""A fact correction may use what is in its quote, and the meaning check reads it against that."""

import json

import pytest

from copydesk.article import Draft
from copydesk.core.result import Evidence
from copydesk.fixer import Attempts, repair
from support.desk import context_for, fenced_in, script


def correct(text, quote, wording, source, keeps=True):
    draft, start = Draft(text), text.index(quote)
    evidence = [Evidence(quote=source, source="notes.md L1", own=True)]
    fields = {"gate": "facts", "rule": "refuted-claim", "category": "facts", "why": "", "fix": ""}
    finding = draft.finding(start, start + len(quote), evidence=evidence, **fields)
    context = context_for(script(None, lambda span: wording, lambda edit: keeps))
    return repair(draft, [finding], Attempts(), context), context.models.asked


TIDE = "The causeway is safe only within two hours of low tide."
CLERK = "Parks Director Luis Marchetti said that work ends by October."


@pytest.mark.parametrize(
    ("text", "quote", "wording", "source", "allowed"),
    [
        (
            "You can cross at any time.",
            "at any time",
            "only within two hours of low tide",
            TIDE,
            True,
        ),
        (
            "You can cross at any time.",
            "at any time",
            "within three hours of low tide",
            TIDE,
            False,
        ),
        (
            "It is late, Mayor Ann Lee said.",
            "Mayor Ann Lee",
            "Parks Director Luis Marchetti",
            CLERK,
            True,
        ),
        ("It is late, Ann Lee said.", "Ann Lee", "Bob Roy", CLERK, False),
        ("It is late, Ann Lee said.", ", Ann Lee said", "", CLERK, False),
        ("Work ends on 3 June.", "on 3 June", "by October", CLERK, True),
        ("Work ends on 3 June.", "on 3 June", "by November", CLERK, False),
        ("Work ends on 3 June.", " on 3 June", "", CLERK, False),
        ("It opens every day.", "every day", "every day but Monday", "Closed Mondays.", True),
        ("It opens on Monday.", "Monday", "Tuesday", "Opens Tue 4 March.", True),
        ("It opens on Monday.", "Monday", "Thursday", "Opens Tue 4 March.", False),
        ("It opens at 9am.", "9am", "10am", "Doors 10:00.", True),
        ("It opens at 9am.", "9am", "10am", "Doors 10pm.", False),
        ("Entry is £5.", "£5", "£6.50", "| Adult | 6.50 |", True),
        ("It cost £9m.", "£9m", "£7m", "Cost (£m): 7", True),
        ("It cost £9m.", "£9m", "£7bn", "It cost £7m.", False),
        ("It cost £9m.", "£9m", "$7m", "It cost £7m.", False),
        ("It is 5 km long.", "5 km", "8 km", "It is 8 miles long.", False),
        ("It opens on 5 March.", "5 March", "4 April", "Opens 4 March, shuts 9 April.", False),
        ("It opens on 5 May 2024.", "5 May", "4 May", "Opens May 4th.", True),
        ("It cost £9m, said Ann Lee.", "£9m, said Ann Lee", "£7m", "The cost was £7m.", False),
        ("Entry is £5.", "£5", "free", "Entry is free.", True),
        ("It fell from 3 to 5.", "3 to 5", "5 to 3", "It was 5, and is 3.", True),
        ("It cost £2m and took 3 years.", "£2m and took 3 years", "£4m", "It cost £4m.", False),
    ],
)
def test_a_correction_may_use_only_the_facts_in_its_quote(text, quote, wording, source, allowed):
    done, _ = correct(text, quote, wording, source)
    assert bool(done.accepted) is allowed, done.refused


def test_both_models_see_the_evidence_and_the_meaning_check_may_turn_a_correction_down():
    source = "His father is 78."
    done, (fixer, meaning) = correct("He is 45.", "45", "78", source, keeps=False)
    assert json.loads(fenced_in(fixer.text, "spans"))[0]["evidence"] == [source]
    assert json.loads(fenced_in(meaning.text, "edits"))[0]["evidence"] == [source]
    assert (done.candidate.text, done.refused[0].cause) == ("He is 45.", "meaning check")
