"""Runs whose reports are worth looking at, and a way to read a page without a browser."""

import json
from html.parser import HTMLParser
from itertools import count
from pathlib import Path

from copydesk.article import Draft
from copydesk.core.result import Edit, Result
from copydesk.policy import Policy
from copydesk.policy.workspace import Workspace
from copydesk.reports.html.report import Neighbours, write_report
from copydesk.reports.night import Entry, Summary, write_index
from support.command import copydesk
from support.desk import checks_for, deduction, fenced_in
from support.model_server import ModelServer

HOSTILE = '<script>alert(1)</script><img src=https://example.invalid/x onerror="alert(2)">'

ARTICLE = """\
# The mill pond is dredged

The dredger worked for nine days with *great and tireless* energy, and took out a
very considerable amount of silt. The [survey](https://example.invalid/survey) has the depths.

## What came up

- Two bicycles, both of them really rather rusty
- A sluice key, stamped `W.M. 1871`

| Corner | Before | After |
|:--|--:|--:|
| North, by the old boathouse steps | 0.4 m | 1.6 m |

> We had forgotten that it had a bottom.

The ducks came back in due course of time. The swans have not, and the warden is out looking
for them on the river most mornings.
"""

_FLAWS = {
    "great and tireless": ["steady"],
    "very considerable amount of silt": ["lot of silt"],
    "really rather rusty": ["rusty in 12 places", "browned with rust", "rusted through"],
    "in due course of time": [None],
}


def models_run(why="It pads the sentence.", text=ARTICLE, **policy):
    """A halted `models` run with a kept round, a refusal, a discarded round and an open finding."""
    calls, asked = count(), {quote: list(wordings) for quote, wordings in _FLAWS.items()}

    def wording(span):
        left = next((asked[quote] for quote in asked if quote in span["quote"]), [None])
        return left.pop(0) if left[1:] else left[0]

    def answer(request):
        if request.wants == {"checks"}:
            return checks_for(request.text)
        if request.wants == {"replacements"}:
            spans = json.loads(fenced_in(request.text, "spans"))
            replies = ({"id": span["id"], "text": wording(span)} for span in spans)
            return {"replacements": [reply for reply in replies if reply["text"]]}
        seen, extra = fenced_in(request.text, "article"), next(calls) % 5 / 2
        flaws = [deduction(quote, 7 + extra, why=why) for quote in _FLAWS if quote in seen]
        for worse in ("browned with rust", "rusted through"):
            flaws += [deduction(worse, 12, why="It is showy.")] * (worse in seen)
        return {"deductions": flaws}

    Path("pond.md").write_text(text)
    with ModelServer(answer) as server:
        Path("policy.yaml").write_text(server.policy_yaml(**policy))
        return copydesk("run", "pond.md", "--gates", "judge", "--format", "json").articles[0]


def report(text, *changes, name="draft.md", **fields):
    """The page for a text with each (before, after) as an edit."""
    edits = [
        Edit(
            round=1, start=(at := text.index(old)), end=at + len(old), before=old, after=new, why=""
        )
        for old, new in changes
    ]
    plain = {"path": name, "run_id": "r1", "engine": "rules", "outcome": "halted", "edits": edits}
    result = Result(**plain | fields)
    workspace = Workspace(Path.cwd(), Policy())
    return Page(write_report(result, Draft(text, Path(name)), workspace, Neighbours()))


def finding(text, quote, **fields):
    plain = {"gate": "tells", "rule": "r", "category": "voice", "why": "Vague.", "fix": "Say it."}
    at = text.index(quote)
    return Draft(text).finding(at, at + len(quote), **plain | fields)


class Page(HTMLParser):
    """A page's tags and its text. Reading fails if the tags do not nest."""

    _VOID = {"meta", "img", "br", "hr", "input"}

    def __init__(self, file):
        super().__init__()
        self.tags, self._texts, self._open = [], [], []
        self.feed(Path(file).read_text("utf-8"))
        assert not self._open

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        self.tags.append((tag, found))
        classes = (f".{name}" for name in found.get("class", "").split())
        if tag not in self._VOID:
            self._open.append((tag, f"#{found.get('id')}", *classes))

    def handle_endtag(self, tag):
        assert self._open.pop()[0] == tag

    def handle_data(self, data):
        self._texts.append(({name for names in self._open for name in names}, data))

    def texts(self, *inside, without=None):
        """The runs of text that lie inside all of these tags, .classes and #ids."""
        return [t for names, t in self._texts if names >= {*inside} and without not in names]

    def text(self, *inside, without=None):
        return " ".join("".join(self.texts("body", *inside, without=without)).split())


def index_of(results, path="index.html"):
    """Write the index of a night that had these results."""
    entries = [Entry.of(result.path, "ran", result) for result in results]
    night = Summary(night_id="20260302-0a1b2c3d", engine="rules", entries=entries)
    return write_index(night, Path(path).absolute())
