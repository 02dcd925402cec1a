"""`copydesk eval`: measure the gates."""

from cyclopts import App

from copydesk_cli.commands import eval_facts

command = App(help="Measure the gates against labelled data.")
command.command(eval_facts.command, name="facts")
