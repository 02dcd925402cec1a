"""Every proofreading finding on human text, to be read one by one.

python bench/proofreading.py [posts | essays2025 | stories2025 | news_short | news_full | sources]
"""

import json
import sys
from collections import Counter

from tells_data import DATA, documents, human_articles

from copydesk.article import Draft
from copydesk.gates import tells
from copydesk.policy import Policy
from copydesk.policy.workspace import Workspace
from copydesk.rules.pack import built_in
from copydesk.scoring.gate import Context


def human_text(name: str) -> list[Draft]:
    if name == "posts":
        return human_articles()
    if name == "sources":
        rows = (DATA / "summaries" / "ragtruth.jsonl").read_text("utf-8").split("\n")
        return list(map(Draft, dict.fromkeys(json.loads(row)["source"] for row in rows if row)))
    return [row.draft for row in documents() if row.domain == name and not row.machine]


def main(name: str = "posts") -> None:
    slips = {rule.id for rule in built_in().values() if rule.slip}
    context = Context(Workspace(DATA, Policy()))
    drafts = human_text(name)
    found: Counter[str] = Counter()
    for number, draft in enumerate(drafts):
        for finding in tells.grade(draft, context).findings:
            if finding.rule in slips and (span := finding.span):
                action = "flags" if finding.replacement is None else "fixes"
                found[action] += 1
                around = " ".join(draft.text[max(0, span.start - 60) : span.end + 50].split())
                print(f"{number} {action} “{finding.quote}”: {finding.why}\n    {around}")
    words = sum(draft.prose.word_count for draft in drafts)
    print(f"{name}: {len(drafts)} articles, {words:,} words, {dict(found)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
