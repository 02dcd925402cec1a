"""The texts on which `facts.py` measures the fact-check, in a tuning half and one set aside."""

import json
import zlib
from pathlib import Path
from typing import NamedTuple

import yaml

from copydesk.tools.evals.facts import read_rows

ROOT = Path(__file__).parents[1]
DATA = ROOT.parent / "shared" / "data"
HALVES = ("tuning", "aside")
DRAFTS = ("01-news.md", "03-roundup.md", "08-market.md")


class Text(NamedTuple):
    """An article without front matter, its sources by name, and where it is wrong."""

    name: str
    body: str
    sources: dict[str, str]
    errors: list[tuple[int, int]]


def half_of(key):
    return HALVES[zlib.crc32(key.encode()) % 2]


def summaries(half):
    """RAGTruth's summaries. Those of one source stay in one half."""
    lines = (DATA / "summaries/ragtruth.jsonl").read_text("utf-8").splitlines()
    for row in map(json.loads, lines):
        if half_of(row["id"].partition("/")[0]) == half:
            errors = [(span["start"], span["end"]) for span in row["spans"]]
            yield Text(row["id"], row["text"], {"source.txt": row["source"]}, errors)


def articles(half):
    """Each article in `facts_articles/` as it is, and then once for each slip, with that slip."""
    for file in sorted((ROOT / "bench/facts_articles" / half).glob("*.yaml")):
        case = yaml.safe_load(file.read_text("utf-8"))
        body, sources = case["article"], case["sources"]
        yield Text(file.stem, body, sources, [])
        for kind, right, wrong in case["slips"]:
            assert body.count(right) == 1, (file.name, right)
            start = body.index(right)
            slipped = body.replace(right, wrong)
            yield Text(f"{file.stem}: {kind}", slipped, sources, [(start, start + len(wrong))])


def claims(name, half):
    """A set of labelled claims. VitaminC's come in near-identical pairs, so it is cut by page."""
    rows = read_rows(DATA / "facts" / f"{name}.jsonl")
    return [r for r in rows if half_of(r.evidence[0].url if name == "vitaminc" else r.id) == half]
