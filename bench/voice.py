"""Measure voice profiles on writers that the background figures never saw.

python bench/voice.py            measure
python bench/voice.py --derive   rewrite the shipped background figures from all the data
"""

import json
import random
import re
import sys
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path
from statistics import fmean

import numpy as np

from copydesk.article import Draft
from copydesk.rules import voice
from copydesk.rules.voice.learn import learn_voice
from copydesk.rules.voice.markers import marker_levels

DATA = Path(__file__).parents[2] / "shared" / "data"
MARKERS = 3500
SPREAD_FLOOR = 0.15  # keeps a marker that the data hardly shows from outweighing the rest
REFERENCES = 10


def rows(name):
    return [json.loads(line) for line in (DATA / name).read_text("utf-8").splitlines()]


def reporters():
    """Each reporter's reference articles and the rest."""
    found = defaultdict(lambda: ([], []))
    for row in rows("voice/reuters.jsonl"):
        found[row["author"]][row["role"] == "query"].append(Draft(row["text"]))
    return dict(found)


def blogs():
    """Each blog's posts, ten drawn as references and the rest."""
    found = {}
    for folder in sorted(path for path in (DATA / "human-articles").iterdir() if path.is_dir()):
        posts = [Draft.read(path) for path in sorted(folder.rglob("*.md"))]
        random.Random(0).shuffle(posts)
        found[folder.name] = posts[:REFERENCES], posts[REFERENCES:]
    return found


@cache
def documents(name, label):
    return [Draft(row["text"]) for row in rows(f"tells/{name}.jsonl") if row["label"] == label]


def everything(houses):
    return [draft for references, rest in houses.values() for draft in references + rest]


def derive(wire, posts):
    """Background figures from these wire stories and blog posts, and the other human sets."""
    kinds = {
        "wire": everything(wire),
        "blog": everything(posts),
        "news": documents("news_full", "human"),
        "essay": documents("essays2025", "human"),
        "story": documents("stories2025", "human"),
    }
    levels = {kind: [marker_levels(d.prose) for d in drafts] for kind, drafts in kinds.items()}
    reach = Counter()
    for kind, articles in levels.items():
        # The other sets are flattened to one paragraph, so they count for less.
        weight = (4 if kind in ("wire", "blog") else 1) / len(articles)
        for article in articles:
            reach.update(dict.fromkeys(article, weight))
    markers = sorted(marker for marker, _ in reach.most_common(MARKERS))
    tables = {
        kind: np.array([[article.get(marker, 0) for marker in markers] for article in articles])
        for kind, articles in levels.items()
    }
    spread = np.sqrt(np.mean([table.var(0) for table in tables.values()], 0)) + SPREAD_FLOOR

    def column(values):
        return dict(zip(markers, values.round(2).tolist(), strict=True))

    return {kind: column(t.mean(0)) for kind, t in tables.items()} | {"spread": column(spread)}


def write(columns):
    lines = [["marker", *columns]]
    lines += [[m, *(f"{column[m]:g}" for column in columns.values())] for m in columns["spread"]]
    table = "".join("\t".join(line) + "\n" for line in lines)
    Path(voice.__file__).with_name("background.tsv").write_text(table, "utf-8")


def auroc(own, others):
    own, others = np.array(own)[:, None], np.array(others)
    return float((own > others).mean() + (own == others).mean() / 2)


def per_house(houses, scorer_for):
    """Each house's AUROC: its own unseen articles against the other houses'."""
    results = []
    for name, (references, own) in houses.items():
        score = scorer_for(name, references)
        others = [d for other, (_, rest) in houses.items() if other != name for d in rest]
        results.append(auroc([score(d) for d in own], [score(d) for d in others]))
    return results


def cosine_delta(houses, size=300):
    """The usual baseline. It is scaled on every house's references, which a profile never sees."""
    counts = {d: Counter(re.findall(r"[a-z']+", d.text.lower())) for d in everything(houses)}
    references = [draft for drafts, _ in houses.values() for draft in drafts]
    words = [w for w, _ in sum((counts[d] for d in references), Counter()).most_common(size)]
    rates = {d: np.array([c[w] for w in words]) / c.total() for d, c in counts.items()}
    table = np.array([rates[draft] for draft in references])
    mean, deviation = table.mean(0), table.std(0)
    z = {draft: (rate - mean) / deviation for draft, rate in rates.items()}

    def scorer_for(_, drafts):
        centre = np.mean([z[draft] for draft in drafts], 0)
        return lambda draft: z[draft] @ centre / np.linalg.norm(z[draft])

    return scorer_for


def without(houses, names):
    return {name: house for name, house in houses.items() if name not in names}


def report(title, houses, voices, machine):
    scores = per_house(houses, lambda name, _: voices[name].match)
    baseline = per_house(houses, cosine_delta(houses))
    own = [bool(voices[name].off_voice(d)) for name, (_, rest) in houses.items() for d in rest]
    apart = [
        auroc([voices[name].match(d) for d in rest], [voices[name].match(d) for d in machine])
        for name, (_, rest) in houses.items()
    ]
    stray = [bool(profile.off_voice(draft)) for profile in voices.values() for draft in machine]
    print(f"{title} ({len(houses)})")
    print(f"  AUROC against each other    {fmean(scores):.3f} (lowest {min(scores):.3f})")
    print(f"  the same by cosine Delta    {fmean(baseline):.3f}")
    print(f"  AUROC against machine text  {fmean(apart):.3f}")
    print(f"  articles with a stray: own {fmean(own):.1%}, machine-written {fmean(stray):.1%}")


def main():
    wire, posts = reporters(), blogs()
    if "--derive" in sys.argv:
        write(derive(wire, posts))
        return
    voices = {}
    for fold in range(4):
        names = list(wire)[fold::4]
        background = derive(without(wire, names), posts)
        voices |= {name: learn_voice(wire[name][0], background=background) for name in names}
    machine = documents("news_full", "ai")[::3] + documents("essays2025", "ai")[::6]
    report("Reuters reporters", wire, voices, machine)
    voices = {
        name: learn_voice(references, background=derive(wire, without(posts, [name])))
        for name, (references, _) in posts.items()
    }
    report("Blogs", posts, voices, machine)


if __name__ == "__main__":
    main()
