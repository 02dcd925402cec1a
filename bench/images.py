"""Measure how well ten references tell a style from the others, on subjects they do not show.

python bench/images.py
python bench/images.py DIR    # your own art: a folder for each style, of over ten images
"""

import io
import random
import sys
from pathlib import Path
from statistics import fmean

from PIL import Image, ImageOps
from voice import DATA, auroc

from copydesk.article import Draft
from copydesk.evidence.pictures import open_picture
from copydesk.gates import images
from copydesk.gates.images.features import measure
from copydesk.gates.images.learn import SUFFIXES
from copydesk.gates.images.style import compare, fit
from copydesk.policy import Policy
from copydesk.policy.workspace import Workspace
from copydesk.scoring.gate import Context

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support import drawings

REFERENCES, DRAWS = 10, 10
JPEGS = ((768, 85), (192, 75))  # longest side and quality


def styles_in(root):
    limits = Policy().images
    return {
        folder.name: [
            open_picture(file, limits).image
            for file in sorted(folder.iterdir())
            if file.suffix.lower() in SUFFIXES
        ]
        for folder in sorted(root.glob("*/"))
    }


def drawn():
    return {style: [drawings.draw(style, n) for n in range(40)] for style in drawings.STYLES}


def as_jpeg(picture, side, quality):
    out = io.BytesIO()
    resized = ImageOps.contain(picture, (side, side), Image.Resampling.LANCZOS)
    resized.save(out, "JPEG", quality=quality)
    return Image.open(out)


def one_draw(style, looks, exported, rng):
    subjects = rng.sample(range(len(looks[style])), len(looks[style]))
    profile = fit([looks[style][n] for n in subjects[:REFERENCES]], [])
    unseen = subjects[REFERENCES:]
    own = [compare(looks[style][n], profile) for n in unseen]
    seen = subjects[:REFERENCES]  # the emoji sets show the same subjects in the same order
    others = [
        compare(look, profile)
        for other in looks
        if other != style
        for n, look in enumerate(looks[other])
        if n not in seen
    ]
    return (
        auroc([c.match for c in own], [c.match for c in others]),
        fmean(c.off_style for c in own),
        *(fmean(compare(each[n], profile).off_style for n in unseen) for each in exported),
        fmean(c.off_style for c in others),
    )


def report(title, pictures):
    looks = {style: [measure(picture) for picture in each] for style, each in pictures.items()}
    rows, rng = {}, random.Random(0)
    for style, each in pictures.items():
        exported = [[measure(as_jpeg(picture, *jpeg)) for picture in each] for jpeg in JPEGS]
        draws = [one_draw(style, looks, exported, rng) for _ in range(DRAWS)]
        rows[style] = [fmean(column) for column in zip(*draws, strict=True)]
    rows["mean"] = [fmean(column) for column in zip(*rows.values(), strict=True)]
    print(f"{title:20}  AUROC  in-style failed  as large JPEG  as small JPEG  off-style failed")
    for style, (area, own, large, small, others) in rows.items():
        print(
            f"  {style:18}  {area:.3f}  {own:15.1%}  {large:13.1%}  {small:13.1%}  {others:16.1%}"
        )


def human_posts():
    root = DATA / "human-articles"
    context = Context(Workspace(root, Policy()))
    results = [images.grade(Draft.read(path), context) for path in sorted(root.rglob("*.md"))]
    rules = sorted({finding.rule for result in results for finding in result.findings})
    failed = sum(result.status == "failed" for result in results)
    print(f"Human posts, copied without their images: {failed} of {len(results)} fail")
    for rule in rules:
        print(f"  {rule}: {sum(any(f.rule == rule for f in r.findings) for r in results)} posts")


if __name__ == "__main__":
    if sys.argv[1:]:
        report("Styles", styles_in(Path(sys.argv[1])))
        sys.exit()
    report("Emoji sets", styles_in(DATA / "art"))
    report("Drawn styles", drawn())
    human_posts()
