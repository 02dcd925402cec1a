"""The entry point: finds the subcommand, and turns failures into one line and exit code 2."""

import os
import sys
from collections.abc import Sequence

from cyclopts import App, CycloptsError, Parameter

from copydesk.core.errors import CopydeskError
from copydesk.core.version import __version__
from copydesk_cli.console import complain

COMMANDS = {
    "init": ("workspace:init", "Start a workspace, with sample articles."),
    "check": ("articles:check", "Grade articles. Nothing is changed or stored."),
    "run": ("articles:run", "Revise articles until they pass, or halt them for a person."),
    "batch": ("batch:command", "Revise every article that is new or has changed."),
    "serve": ("servers:serve", "Run the batch every night, with the desk and Prefect's UI."),
    "worker": ("servers:worker", "Take a share of each batch."),
    "desk": ("servers:desk", "Review drafts in a browser."),
    "queue": ("past_runs:queue", "List the drafts that wait for a person."),
    "review": ("review:command", "Decide on a draft, or take a decision back."),
    "history": ("past_runs:history", "List finished runs."),
    "show": ("past_runs:show", "Show one run's findings and edits."),
    "restore": ("past_runs:restore", "Get back a version that a run stored."),
    "stats": ("past_runs:stats", "Add up outcomes, scores, spend and time in the queue."),
    "prune": ("past_runs:prune", "Remove old runs."),
    "learn": ("learn:command", "Learn the house's voice, art or style."),
    "rules": ("workspace:rules", "List, explain or test the rules."),
    "eval": ("eval:command", "Measure copydesk, a judge or a fact-checker."),
    "doctor": ("workspace:doctor", "Check the policy, keys, models and store."),
    "mcp": ("servers:mcp", "Serve writing agents over MCP."),
    "lsp": ("servers:lsp", "Serve text editors over LSP."),
}
"""Each command's `module:function` and summary, so that `--help` need import none of them."""
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command and return its exit code."""
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    try:
        return int(build_app(arguments)(arguments, exit_on_error=False, print_error=False) or 0)
    except (CopydeskError, CycloptsError) as error:
        complain(str(error))
        return 2
    except KeyboardInterrupt:
        complain("stopped; run the same command again to carry on")
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has gone, as after `| head`; keep Python's last flush quiet too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 2
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return 2


def build_app(arguments: Sequence[str] = ()) -> App:
    """The parser. A command is imported only when it is used."""
    app = App(
        name="copydesk",
        help="Grade articles with evidence, and repair only what can be quoted.",
        version=__version__,
        default_parameter=Parameter(negative=()),
        result_action="return_value",
        suppress_keyboard_interrupt=False,
    )
    for number, (name, (place, summary)) in enumerate(COMMANDS.items()):
        listed = None if name in arguments[:1] else summary  # its own help is its docstring
        app.command(f"copydesk_cli.commands.{place}", name=name, help=listed, sort_key=number)
    return app
