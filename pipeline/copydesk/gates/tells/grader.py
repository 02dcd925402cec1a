"""The model grader, which reads for the tells that rules cannot see."""

import hashlib

from pydantic import TypeAdapter

from copydesk.article import Draft
from copydesk.rules.house_brief import held_to_the_house, house_brief
from copydesk.scoring.deductions import Run, ask_for_deductions, deduction_prompt
from copydesk.scoring.gate import Context
from copydesk.scoring.rubric import STANDARD, Rubric

_BRIEF = """\
You are a copy editor reading for wording that sounds machine-made or off the publication's voice. \
Judge the writing, and never guess who or what wrote it.

A rule pack searches for stock words and phrases too, and code charges any words once. Look above \
all for what a pack cannot see: a sentence that sounds weighty and says nothing, a contrast with a \
claim that nobody made, a moral spelt out, a paragraph that ends by repeating itself, a general \
statement where a detail belongs, sentences built on one template, and a tone that shifts or does \
not suit the subject."""

# A hard fail makes the score 0, which is too much for one model call to decide.
_RUBRIC = Rubric(
    {name: STANDARD.categories[name] for name in ("hard_tells", "voice", "micro_patterns")}, {}
)
_SAVED = TypeAdapter(Run)


def model_run(draft: Draft, context: Context) -> Run:
    """The grader's deductions. The same text gets the saved answer, not a second chance."""
    key = f"tells/{hashlib.sha256(draft.text.encode(errors='replace')).hexdigest()}"
    if saved := context.memo.get(key):
        return _SAVED.validate_json(saved)
    prompt = deduction_prompt(draft, _BRIEF, _RUBRIC, house_brief(context.workspace, draft))
    # Any rubric category is accepted in the reply, so that one wrong label does not void it.
    run = ask_for_deductions(
        draft, context, prompt, STANDARD, gate="tells", key=f"tells/round-{context.round}"
    )
    findings = [finding.model_copy(update={"hard_fail": None}) for finding in run.findings]
    run = held_to_the_house(Run(findings, run.unquoted), draft, context, STANDARD.categories)
    context.memo.put(key, _SAVED.dump_json(run).decode())
    return run
