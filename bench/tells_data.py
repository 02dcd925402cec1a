"""The public sets on which the tells gate is measured, and the measures themselves."""

import json
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np

from copydesk.article import Draft

DATA = Path(__file__).parents[2] / "shared" / "data"
SETS = ("essays2025", "stories2025", "news_short", "news_full")
CURRENT = ("blogs2026", "wiki2025", "webposts")


class Document(NamedTuple):
    draft: Draft
    domain: str
    machine: bool


class Paragraph(NamedTuple):
    """A machine-written paragraph, and the spans that LAMP's professional writers edited."""

    draft: Draft
    edits: list[tuple[int, int]]


def documents() -> list[Document]:
    return [
        Document(Draft(row["text"]), name, row["label"] == "ai")
        for name in SETS
        for row in _rows(name)
    ]


def current_prose(*, held_out: bool) -> list[Document]:
    """One half of each current set. The rules were written without sight of the held-out half.

    All the rows of one site, or else of one prompt or topic, fall on the same side.
    """
    documents = []
    for name in CURRENT:
        rows = _rows(name, "current-prose")
        sites = sorted({(row["label"], row["site"]) for row in rows if "site" in row})
        for row in rows:
            if sites:
                side = sites.index((row["label"], row["site"]))
            else:
                side = crc32(_topic(row["id"]).encode())
            if side % 2 == held_out:
                documents.append(Document(Draft(row["text"]), name, row["label"] == "ai"))
    return documents


def glossy_drafts(*, held_out: bool) -> dict[Path, list[str]]:
    """Drafts, with the stock passages that a model marked in each. The odd ones are held out."""
    marked = json.loads((DATA / "drafts" / "missed.json").read_text("utf-8"))
    return {DATA / "drafts" / n: marked[n] for n in marked if int(n[:2]) % 2 == held_out}


def _topic(row_id: str) -> str:
    return row_id if row_id.startswith("guardian/") else row_id.partition("/")[0]


def human_articles() -> list[Draft]:
    paths = sorted((DATA / "human-articles").glob("*/**/*.md"))
    return [Draft.read(path) for path in paths]


def reuters() -> list[str]:
    return [row["text"] for row in _rows("reuters", "voice")]


def lamp() -> list[Paragraph]:
    return [
        Paragraph(Draft(row["text"]), [(span["start"], span["end"]) for span in row["spans"]])
        for row in _rows("lamp_spans")
    ]


def auroc(scores, is_machine) -> float:
    """The chance that a machine text outscores a human one, with ties counting half."""
    scores, is_machine = np.asarray(scores), np.asarray(is_machine)
    gaps = scores[is_machine][:, None] - scores[~is_machine][None, :]
    return float((np.sign(gaps).mean() + 1) / 2)


def edits_touched(paragraphs: list[Paragraph], quoted: list[list[tuple[int, int]]]):
    """The share of edits that a quote touches, and of quoted characters that lie in an edit."""
    touched = total = inside = flagged = 0
    for paragraph, spans in zip(paragraphs, quoted, strict=True):
        characters = {at for span in spans for at in range(*span)}
        touched += sum(not characters.isdisjoint(range(*edit)) for edit in paragraph.edits)
        total += len(paragraph.edits)
        inside += len(characters & {at for edit in paragraph.edits for at in range(*edit)})
        flagged += len(characters)
    return touched / total, inside / max(1, flagged)


def _rows(name: str, folder: str = "tells") -> list[dict]:
    lines = (DATA / folder / f"{name}.jsonl").read_text("utf-8").split("\n")
    return [json.loads(line) for line in lines if line]
