"""The entry point: finds the subcommand, and turns failures into one line and exit code 2."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from cyclopts import App, CycloptsError, Parameter

from copydesk.api import CopydeskError, __version__
from copydesk_cli.console import complain

# Each is a function that returns an exit code, or an App. It is the `command` of the module in
# `commands` with its name, unless it shares a module, where it has its own name.
COMMANDS = (
    "init",
    "check",
    "run",
    "batch",
    "serve",
    "worker",
    "desk",
    "queue",
    "review",
    "history",
    "show",
    "restore",
    "stats",
    "prune",
    "learn",
    "rules",
    "eval",
    "doctor",
    "mcp",
    "lsp",
)
_SHARED_MODULES = dict.fromkeys(("queue", "history", "show", "restore"), "past_runs")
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
    """The parser for the command that the arguments name, or else for every command."""
    app = App(
        name="copydesk",
        help="Grade articles with evidence, and repair only what can be quoted.",
        version=__version__,
        default_parameter=Parameter(negative=()),
        result_action="return_value",
        suppress_keyboard_interrupt=False,
    )
    # Importing only the command that was asked for keeps the quick ones quick.
    wanted = [name for name in COMMANDS if name in arguments[:1]] or COMMANDS
    for name in wanted:
        module = import_module(f"copydesk_cli.commands.{_SHARED_MODULES.get(name, name)}")
        app.command(getattr(module, name if name in _SHARED_MODULES else "command"), name=name)
        app[name].sort_key = COMMANDS.index(name)
    return app
