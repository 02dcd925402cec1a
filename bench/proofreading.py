"""Every proofreading finding on human articles, to be read one by one.

python bench/proofreading.py [tuning | held-out]

The articles are split by a hash of their names. The rules were tuned on the first half alone.
"""

import sys
import zlib
from collections import Counter

from tells_data import DATA, human_articles

from copydesk.gates import tells
from copydesk.policy import Policy
from copydesk.policy.workspace import Workspace
from copydesk.rules.pack import built_in
from copydesk.scoring.gate import Context


def main(half: str = "held-out") -> None:
    slips = {name for name, rule in built_in().items() if rule.slip}
    context = Context(Workspace(DATA, Policy()))
    drafts = [
        draft
        for draft in human_articles()
        if zlib.crc32(draft.path.name.encode()) % 2 == (half == "held-out")
    ]
    found: Counter[str] = Counter()
    failed = 0
    for draft in drafts:
        result = tells.grade(draft, context)
        failed += result.status == "failed"
        for finding in result.findings:
            if finding.rule in slips and (span := finding.span):
                action = "flags" if finding.replacement is None else "fixes"
                found[action] += 1
                around = " ".join(draft.text[max(0, span.start - 60) : span.end + 50].split())
                print(f"{draft.path.name}:{finding.line} {action} “{finding.quote}”: {finding.why}")
                print(f"    {around}")
    words = sum(draft.prose.word_count for draft in drafts)
    print(f"{len(drafts)} articles, {words:,} words, {failed} under the bar: {dict(found)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
