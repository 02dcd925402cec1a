"""`copydesk eval`: the scorecard, and the measurements of a judge and of a verifier."""

from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter, validators

from copydesk.api import BadInput
from copydesk_cli.commands.articles import select
from copydesk_cli.console import complain, tell
from copydesk_cli.options import DEFAULTS, Flags, Paths
from copydesk_cli.output import show_printout

command = App(name="eval")


@command.default
def scorecard(*cases: Path, flags: Flags = DEFAULTS) -> int:
    """Check on seeded articles that copydesk keeps its rules, or measure a judge or a verifier.

    The scorecard needs no key or network. Under `engine: models`, the judge's model also rates
    each result, and only that is paid for.

    Args:
        cases: Your own .case.yaml files, or folders of them. By default, the built-in cases.
    """
    from copydesk_flows.sync import publish_markdown

    desk = flags.open(*cases).using(progress=tell)
    card = desk.tools.evaluate_cases(cases)
    code = show_printout(card, flags.format)
    if publish_markdown(desk.workspace, "copydesk-scorecard", card.markdown):
        tell("The card is also in Prefect, as the artifact copydesk-scorecard.")
    return code


@command.command
def judge(
    *paths: Paths,
    model: list[str] | None = None,
    repeats: Annotated[int, Parameter(validator=validators.Number(gte=2, lte=100))] = 5,
    decisions: bool = False,
    estimate: bool = False,
    flags: Flags = DEFAULTS,
) -> int:
    """Grade the same drafts repeatedly, and report how steady each model's judge is.

    Args:
        model: A provider/model to try; give it again to compare several. By default, the judges
            in the policy.
        repeats: How many panels to draw for each draft and model.
        decisions: Instead, grade the drafts that editors have decided, and report how often the
            judge agrees with them. Any paths narrow it to those articles and folders.
        estimate: Only say what it would cost.
    """
    desk = flags.open(*paths).using(progress=tell)
    if decisions:
        result = desk.tools.evaluate_decisions(paths, model or (), estimate=estimate)
        return show_printout(result, flags.format)
    selection, drafts = select(desk, paths), []
    for path in selection.articles:
        try:
            if not (draft := desk.read(path).draft).prose.word_count:
                raise BadInput(f"{path}: has no prose to grade")
            drafts.append(draft)
        except BadInput as error:
            complain(str(error))
    if not drafts:
        return 2
    result = desk.tools.evaluate_judge(drafts, model or (), repeats, estimate=estimate)
    code = show_printout(result, flags.format)
    return 2 if len(drafts) < len(selection.articles) else code


@command.command
def facts(file: Path, /, *, flags: Flags = DEFAULTS) -> int:
    """Score the policy's verifier on labelled claims. Nothing is searched for or fetched.

    Args:
        file: JSON Lines, each with id, claim, evidence (a list of url and text) and label.
    """
    return show_printout(flags.open().using(progress=tell).tools.evaluate_facts(file), flags.format)
