"""Every proofreading finding on human text, to be read one by one; or recall on planted slips.

python bench/proofreading.py [SET...] [--plant]

SET is posts, reuters, wordpress, sources, essays2025, stories2025, news_short or news_full.
"""

import json
import random
import re
import sys
from collections import Counter

from tells_data import DATA, documents, human_articles

from copydesk.article import Draft
from copydesk.core.result import Finding
from copydesk.gates import tells
from copydesk.policy import Policy
from copydesk.policy.workspace import Workspace
from copydesk.rules.pack import built_in
from copydesk.scoring.gate import Context

SLIPS = {rule.id for rule in built_in().values() if rule.slip}
CONTEXT = Context(Workspace(DATA, Policy()))
PLANTS = {
    "two letters swapped": (r"(?<= )([a-z]{2,5})([a-z])(?!\2)([a-z])([a-z]{2,})(?= )", r"\1\3\2\4"),
    "a letter left out": (r"(?<= )([a-z]{2,5})[a-z]([a-z]{4,})(?= )", r"\1\2"),
    "a letter added": (r"(?<= )([a-z]{2,5})([a-z])([a-z]{3,})(?= )", r"\1\2\2\3"),
    "a word doubled": (r"(?<= )([a-z]+)(?= )", r"\1 \1"),
    "a for an": (r"(?<= )an (\w+)", r"a \1"),
    "an for a": (r"(?<= )a (\w+)", r"an \1"),
    "a bracket left open": (r"(\([^()\n]{3,80})\)", r"\1"),
    "a quote left open": (r'(?<!\S)("\w[^"\n]{3,300}\S)"', r"\1"),
    "a speaker's name misspelt": (r"(?<=\" )([A-Z][a-z]{2,})[a-z]([a-z]+)(?= said)", r"\1\2"),
}


def human_text(name: str) -> list[Draft]:
    if name == "posts":
        return human_articles()
    if name == "wordpress":
        return [Draft.read(path) for path in sorted((DATA / "html").glob("*.html"))]
    if name in ("sources", "reuters"):
        file, key = (
            ("voice/reuters", "text") if name == "reuters" else ("summaries/ragtruth", "source")
        )
        rows = (DATA / f"{file}.jsonl").read_text("utf-8").split("\n")
        return list(map(Draft, dict.fromkeys(json.loads(row)[key] for row in rows if row)))
    return [row.draft for row in documents() if row.domain == name and not row.machine]


def slips_in(draft: Draft) -> list[Finding]:
    return [finding for finding in tells.grade(draft, CONTEXT).findings if finding.rule in SLIPS]


def show(drafts: list[Draft]) -> None:
    found: Counter[str] = Counter()
    for number, draft in enumerate(drafts):
        for finding in slips_in(draft):
            action = "holds" if finding.blocking else "lists"
            found[action] += 1
            start, end = finding.span
            around = " ".join(draft.text[max(0, start - 60) : end + 50].split())
            print(f"{number} {action} “{finding.quote}”: {finding.why}\n    {around}")
    words = sum(draft.prose.word_count for draft in drafts)
    print(f"{len(drafts)} articles, {words:,} words, {dict(found)}")


def plant(drafts: list[Draft]) -> None:
    """One slip of each kind in each article, at a random place in the author's own words."""
    dice = random.Random(0)
    for kind, (pattern, slip) in PLANTS.items():
        found: Counter[str] = Counter()
        for draft in drafts:
            text = draft.prose.text
            places = [
                match
                for match in re.finditer(pattern, text)
                if '"' in match[0] or not draft.speech.overlaps(*match.span())
            ]
            if places:
                match = dice.choice(places)
                before = text[: match.start()].replace("\n", "\n\n")
                planted = before + match.expand(slip)
                changed = Draft(planted + text[match.end() :].replace("\n", "\n\n"))
                hits = [
                    f for f in slips_in(changed) if f.span.overlaps((len(before), len(planted)))
                ]
                found.update(planted=1, found=bool(hits), held=any(f.blocking for f in hits))
        print(kind, {key: int(count) for key, count in found.items()})


if __name__ == "__main__":
    names = [word for word in sys.argv[1:] if word != "--plant"] or ["posts"]
    (plant if "--plant" in sys.argv else show)([d for name in names for d in human_text(name)])
