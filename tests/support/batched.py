"""A scripted model and a night, for the tests of Message Batches."""

from collections import Counter

from support.desk import checks_for, deduction, fenced_in
from support.newsroom import (
    PLAIN,
    run_night,
    set_policy,
    write,
)

JUDGE = ("judge",)
ONE_RUN = {"runs": 1}
FLAW, MENDED = "really rather late in the day", "late"
CLEAN = {"deductions": []}


def editor(request):
    """A judge that charges for one flaw, and a fixer that mends it."""
    if "replacements" in request.wants:
        return {"replacements": [{"id": 1, "text": MENDED}]}
    if "checks" in request.wants:
        return checks_for(request.text)
    if "follows_style" in request.wants:
        return {"differs": "", "broken_rule": None, "follows_style": True}
    flawed = FLAW in fenced_in(request.text, "article") and "copy editor" in request.text
    return {"deductions": [deduction(FLAW, 20)] if flawed else []}


def flawed(total):
    for number in range(total):
        write(f"{number}.md", f"{PLAIN}\nThe boat on crossing number {number} came {FLAW}.\n")


def outcomes(summary):
    return Counter(entry.outcome for entry in summary.entries)


def night(server, gates=JUDGE, judge=ONE_RUN, **nightly):
    set_policy(**server.policy_data(nightly=nightly, judge=judge))
    return run_night(gates=gates)[0]
