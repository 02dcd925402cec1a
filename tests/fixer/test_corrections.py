import pytest

from copydesk.article import Draft
from copydesk.core.result import Evidence
from copydesk.fixer import Attempts, repair
from support.desk import context_for, script

SALES = "Sales rose 9% in Spain, although sales in France fell 4%."


@pytest.mark.parametrize(
    ("text", "quote", "wording", "source", "allowed"),
    [
        ("Sales in France were up 4%.", "up", "down", SALES, True),
        ("Sales in Spain were up 9%.", "up", "down", SALES, False),
        ("The desk has a sensor.", "a", "no", "The desk has no sensor.", True),
        ("The desk has a sensor.", "a", "no", "The desk has a sensor, but no tray.", False),
        ("The quay is not open.", "not open", "open", "The quay is open, but not lit.", True),
        ("The quay is not open.", "not open", "open", "The car park is full.", False),
        ("Europe will need fitters.", "will", "may", "Europe may need fitters.", True),
        ("Europe will need fitters.", "will", "may", "Europe needs fitters; it may rain.", False),
        ("It is late, Ann Lee said.", "Ann Lee", "Tom Cole", "Tom Cole: it is late.", True),
        ("It is late, Ann Lee said.", "Ann Lee", "Bob Roy", "Tom Cole: it is late.", False),
        ("Profit rose to £2m.", "rose to £2m", "fell to £4m", "Profit rose to £4m.", False),
        ("Profit was £2m.", "was £2m", "was not £4m", "Profit was £4m.", False),
        ("Profit may be £2m.", "may be £2m", "is £4m", "Profit may be £4m.", False),
    ],
)
def test_only_what_the_sources_own_clause_bears_out_is_corrected(
    text, quote, wording, source, allowed
):
    draft, start = Draft(text), text.index(f" {quote}") + 1
    evidence = [Evidence(quote=source, source="notes.md L1", own=True)]
    fields = {"gate": "facts", "rule": "refuted-claim", "category": "facts", "why": "", "fix": ""}
    finding = draft.finding(start, start + len(quote), evidence=evidence, **fields)
    done = repair(draft, [finding], Attempts(), context_for(script(None, lambda span: wording)))
    assert bool(done.accepted) is allowed, done.refused
