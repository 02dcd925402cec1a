"""Run the facts gate on an article and its notes, written to the current folder."""

from pathlib import Path

from copydesk.article import Draft
from copydesk.gates.facts import grade
from copydesk.policy import Policy
from copydesk.policy.workspace import Workspace
from copydesk.scoring.gate import Context


def article(body, *sources, front=""):
    listed = "".join(f"  - {source}\n" for source in sources)
    text = f"---\n{front}sources:\n{listed}---\n\n{body}\n" if sources or front else f"{body}\n"
    return Draft(text, Path("article.md"))


def context(policy=None, facts=None, **fields):
    policy = policy or Policy.model_validate({"facts": facts})
    return Context(Workspace(Path.cwd(), policy), **fields)


def against_notes(body, notes, facts=None, **fields):
    Path("notes.md").write_text(notes, encoding="utf-8")
    return grade(article(body, "notes.md"), context(facts=facts, **fields))


def verdicts(result):
    return [claim["verdict"] for claim in result.metrics["claims"]]


def against_file(body, name, content):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return grade(article(body, name), context())


def fate(body, name, content):
    """ "confirmed", the suggestion for a wrong figure, or "held" for a person."""
    findings = against_file(body, name, content).findings
    assert [f.why for f in findings if f.rule == "unreadable-source"] == []
    return (
        next((f.suggestion for f in findings if f.suggestion), findings and "held") or "confirmed"
    )
