"""Rebuild the list that tells an ordinary word from a name at the start of a sentence.

A word is ordinary if, away from the start of a sentence, several texts use it and it is nearly
always in lower case; or if it opens sentences before a comma and is hardly seen elsewhere with a
capital, as "Moreover" is. Usage: python bench/common_words.py [DATA_FOLDER]
"""

import json
import re
import sys
import textwrap
from collections import Counter
from pathlib import Path

REPO = Path(__file__).parents[1]
MID_SENTENCE = re.compile(r"(?<=[a-z,;] )[A-Za-z][a-z]+\b(?!['’])")
OPENER = re.compile(r"(?<=[.!?] )[A-Z][a-z]{4,}(?=,)")
LEAST_TEXTS = 3
LEAST_LOWER_CASE = 0.6


def texts(data: Path):
    for path in sorted([*data.glob("tells/*.jsonl"), *data.glob("voice/*.jsonl")]):
        yield from (json.loads(line)["text"] for line in path.open(encoding="utf-8"))
    for path in sorted(data.glob("facts/*.jsonl")):
        for line in path.open(encoding="utf-8"):
            yield from (evidence["text"] for evidence in json.loads(line)["evidence"])
    for path in sorted(data.glob("human-articles/*/*.md")):
        yield path.read_text(encoding="utf-8")


def main() -> None:
    data = Path(sys.argv[1]) if sys.argv[1:] else REPO.parent / "shared" / "data"
    corpus = set(texts(data))
    used_in, opens = (
        Counter(word for text in corpus for word in set(pattern.findall(text)))
        for pattern in (MID_SENTENCE, OPENER)
    )
    small = Counter({word: n for word, n in used_in.items() if word.islower()})
    small.update({word.lower(): n for word, n in opens.items() if n > 3 * used_in[word]})
    words = sorted(
        word
        for word, n in small.items()
        if n >= LEAST_TEXTS and n / (n + used_in[word.title()]) >= LEAST_LOWER_CASE
    )
    target = REPO / "pipeline" / "copydesk" / "data" / "common-words.txt"
    target.write_text(textwrap.fill(" ".join(words), 100) + "\n", encoding="utf-8")
    print(f"{len(words):,} words written to {target.relative_to(REPO)}")


if __name__ == "__main__":
    main()
