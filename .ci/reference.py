"""Print docs/reference.md from the code: commands, policy keys, rules and JSON fields.

Run `make reference` after changing any of them. `make lint` fails while the page is stale. The
text comes from docstrings, so a command, flag or policy key without one is an error here.
"""

import ast
import inspect
import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Annotated, Any, Literal, get_args, get_origin

from cyclopts import App
from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from copydesk import Result
from copydesk.policy import Policy
from copydesk.tools.evals.cases import Script
from copydesk.tools.rules import describe_rules
from copydesk_cli.main import build_app

SHARED_FLAGS = ("--policy", "--engine", "--gates")
INTRO = """\
# Reference

This page is generated from the code by `make reference`. It lists the [commands](#commands),
[policy keys](#policy-keys), [rules](#rules), [JSON fields](#json-fields) and the keys of a
[scorecard case](#scorecard-cases).
"""
COMMANDS = """\
## Commands

A command exits with 0 if everything passed or was approved, 1 if something failed or needs a
person, and 2 if something could not be read or run. Data goes to stdout; progress and errors go to
stderr. Most commands take these flags:
"""
POLICY = """\
## Policy keys

`policy.yaml` may set any of these. An unknown key or a bad value is an error that names its line.
Paths are relative to the policy file. `*` stands for a name of your choosing, and `[]` for each
entry of a list.
"""
RULES = """\
## Rules

`copydesk rules ID` shows a rule's examples. Points are for a short article. A *weak* rule counts
only among other signals.
"""
FIELDS = """\
## JSON fields

With `--format json`, `check`, `run`, `batch`, `queue`, `review`, `history` and `show` print
`{"schema": 1, "articles": [Result, ...]}`. `check`, `run` and `batch` add `"passed_over": [{path,
why}, ...]` if they passed over any file. Later releases may add fields, but rename none.

Offsets are half-open and count code points of the decoded file, without its BOM and with its line
endings as they are, so `text[start:end] == quote`. In Word they count in the document's plain text.
"""
CASES = """\
## Scorecard cases

Put `NAME.case.yaml` beside `NAME.md`, and run `copydesk eval FOLDER`.
"""


def page() -> str:
    """The whole page, as Markdown."""
    parts = [INTRO, *commands(), POLICY, keys(Policy), RULES, *rules(), FIELDS, *fields()]
    return "\n".join([*parts, CASES, keys(Script)])


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A Markdown table. Each cell is put on one line, with its bars escaped."""
    lines = [head, ["---"] * len(head), *rows]
    cells = ([" ".join(cell.split()).replace("|", r"\|") for cell in line] for line in lines)
    return "".join(f"| {' | '.join(line)} |\n" for line in cells)


def commands() -> Iterator[str]:
    """The shared flags, and then a section for each command with its own flags."""
    root = build_app()
    yield COMMANDS
    yield table(["Flag", "Meaning"], flags(root["check"], shared=True))
    for name, app in subcommands(root, "copydesk"):
        yield f"### {name}\n"
        text = inspect.getdoc(app.default_command) or ""
        yield f"{text.partition('Args:')[0].strip()}\n"
        if rows := flags(app, shared=False):
            yield table(["Argument", "Meaning"], rows)


def subcommands(app: App, prefix: str) -> Iterator[tuple[str, App]]:
    """Each command that can be run, with its full name."""
    for name in (name for name in app if not name.startswith("-")):
        if app[name].default_command:
            yield f"{prefix} {name}", app[name]
        yield from subcommands(app[name], f"{prefix} {name}")


def flags(app: App, *, shared: bool) -> list[list[str]]:
    """A row for each of the command's own arguments, or else for each shared one."""
    rows = []
    for argument in app.assemble_argument_collection(parse_docstring=True):
        name = argument.name
        if argument.children or not argument.show or (name in SHARED_FLAGS) != shared:
            continue
        if not argument.parameter.help:
            raise SystemExit(f"{app.name[0]} {name} has no help")
        rows.append([f"`{name}`", argument.parameter.help + choices(argument.hint)])
    return rows


def keys(model: type[BaseModel]) -> str:
    """A table of every key that a YAML file of this shape may set."""
    return table(["Key", "Default", "Meaning"], key_rows(model, ""))


def key_rows(model: type[BaseModel], prefix: str) -> Iterator[list[str]]:
    """A row for each key, followed by the rows of the keys inside it."""
    docs = field_docs(model)
    for name, field in model.model_fields.items():
        key, nested = prefix + (field.alias or name), list(models_in(field.annotation))
        if name not in docs and not nested:
            raise SystemExit(f"the key {key} has no docstring")
        if name in docs:
            default = "required" if field.is_required() else shown(field.get_default())
            yield [f"`{key}`", "" if nested else default, docs[name] + choices(field.annotation)]
        for inner, step in nested:
            yield from key_rows(inner, f"{key}{step}.")


def rules() -> Iterator[str]:
    """A table of the built-in rules for each category."""
    listed = describe_rules(Policy(), ()).data["rules"]
    for category in dict.fromkeys(rule["category"] for rule in listed):
        yield f"### {category}\n"
        rows = (rule for rule in listed if rule["category"] == category)
        yield table(["Rule", "Points", "Why"], ([f"`{r['id']}`", price(r), r["why"]] for r in rows))


def price(rule: dict[str, Any]) -> str:
    """What one finding of a rule costs."""
    return "hard fail" if rule["hard_fail"] else f"{rule['points']:g}" + ", weak" * rule["weak"]


def fields() -> Iterator[str]:
    """A table for `Result`, and one for each type that it holds."""
    models: list[type[BaseModel]] = [Result]
    for model in models:
        docs, rows = field_docs(model), []
        hints = {n: f.annotation for n, f in model.model_fields.items() if not f.exclude}
        for name, field in model.model_computed_fields.items():
            hints[name], docs[name] = field.return_type, field.description or ""
        for name, hint in hints.items():
            nested = [inner for inner, _ in models_in(hint)]
            models += [inner for inner in nested if inner not in models]
            links = "".join(f" See [{m.__name__}](#{m.__name__.lower()})." for m in nested)
            rows.append([f"`{name}`", docs.get(name, "") + choices(hint) + links])
        yield f"### {model.__name__}\n"
        yield table(["Field", "Meaning"], rows)


def field_docs(model: type[BaseModel]) -> dict[str, str]:
    """The docstring under each field, those that are inherited included."""
    docs = {}
    for base in reversed(model.__mro__[: model.__mro__.index(BaseModel)]):
        [definition] = ast.parse(inspect.getsource(base)).body
        for field, after in pairwise(getattr(definition, "body", ())):
            if isinstance(field, ast.AnnAssign) and isinstance(after, ast.Expr):
                docs[ast.unparse(field.target)] = ast.literal_eval(after.value)
    return docs


def models_in(hint: Any, step: str = "") -> Iterator[tuple[type[BaseModel], str]]:
    """Each model that a type holds, with how a key's name shows the list or mapping around it."""
    origin = get_origin(hint)
    if origin is None and isinstance(hint, type) and issubclass(hint, BaseModel):
        yield hint, step
    step += {list: "[]", tuple: "[]", dict: ".*"}.get(origin, "")
    for inner in get_args(hint)[:1] if origin is Annotated else get_args(hint):
        yield from models_in(inner, step)


def choices(hint: Any) -> str:
    """A sentence that lists the words that a type allows, or nothing if it takes any."""

    def words(hint: Any) -> Iterator[str]:
        if get_origin(hint) is Literal:
            yield from (f"`{word}`" for word in get_args(hint) if isinstance(word, str))
        elif get_origin(hint) is not dict:
            yield from (word for inner in get_args(hint) for word in words(inner))

    allowed = list(words(hint))
    return f" One of {', '.join(allowed)}." if allowed[1:] else ""


def shown(default: Any) -> str:
    """A default as YAML would write it, or nothing if it is empty."""
    value = to_jsonable_python(default, fallback=lambda _: None)
    if value in (None, "", [], {}):
        return ""
    return f"`{value if isinstance(value, str) else json.dumps(value)}`"


if __name__ == "__main__":
    sys.stdout.buffer.write(page().encode())
