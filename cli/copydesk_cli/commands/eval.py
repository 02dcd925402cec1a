"""`copydesk eval`: the scorecard, and the measurements of a judge and of a verifier."""

from pathlib import Path

from cyclopts import App

from copydesk.core.errors import StoreError
from copydesk.policy.workspace import Workspace
from copydesk.runs.job import Job
from copydesk.store import Store
from copydesk.store.cards import last_card, save_card
from copydesk.tools.evals.scorecard import make_card
from copydesk.tools.evals.scorecard.card import Card
from copydesk.tools.evals.scorecard.render import card_lines, card_markdown
from copydesk_cli.commands import eval_facts, eval_judge
from copydesk_cli.console import complain, say_json, tell
from copydesk_cli.options import DEFAULTS, Format, Shared
from copydesk_cli.output import show_lines
from copydesk_flows.sync import publish_markdown

command = App()
command.command(eval_judge.command, name="judge")
command.command(eval_facts.command, name="facts")


@command.default
def scorecard(*cases: Path, format: Format = "text", shared: Shared = DEFAULTS) -> int:
    """Check on seeded articles that copydesk keeps its rules, or measure a judge or a verifier.

    The scorecard needs no key or network. Under `engine: models`, the judge's model also rates
    each result, and only that is paid for.

    Args:
        cases: Your own .case.yaml files, or folders of them. By default, the built-in cases.
    """
    workspace = shared.workspace(near=cases[0] if cases else None)
    card = make_card(Job(workspace, shared.gate_names(), progress=tell), cases)
    saved = _compare_and_save(card, workspace)
    if format == "json":
        say_json(card.as_json())
    else:
        show_lines(card_lines(card))
    if publish_markdown(workspace, "copydesk-scorecard", card_markdown(card)):
        tell("The card is also in Prefect, as the artifact copydesk-scorecard.")
    return 2 if not saved else 0 if card.passed else 1


def _compare_and_save(card: Card, workspace: Workspace) -> bool:
    gates = ",".join(card.gates)
    try:
        with Store(workspace) as store:
            if earlier := last_card(store, card.suite, gates):
                card.compare_with(card.model_validate(earlier))
            save_card(store, card.suite, gates, card.as_json())
    except StoreError as error:
        complain(f"the card was not saved: {error}")
        return False
    return True
