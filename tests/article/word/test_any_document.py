"""Edits anywhere, in made-up documents and in public ones, held against other readers."""

import json
import random
import re
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import pytest

from copydesk.article import Draft
from copydesk.core.errors import DoesNotFit
from copydesk.core.result import Edit
from support import word
from support.shared import SHARED, needs_shared
from support.word import W, needs_pandoc, p, pandoc, parts_of

PUBLIC = sorted((SHARED / "word").glob("*.docx"))
WORDS = "river stone bridge mill lane ferry harbour market chapel orchard".split()
WRAPPERS = [
    *[str] * 4,
    word.bold,
    word.link,
    word.inserted,
    word.deleted,
    word.bookmark,
    lambda text: word.r(text, '<w:u w:val="single"/>'),
    lambda text: word.link(word.inserted(text)),
    lambda text: word.inserted(word.bold(text), word.deleted("old "), text),
    lambda text: word.field('HYPERLINK "https://example.org/f"', text),
    lambda text: word.field("ADDIN EN.CITE", text),
    lambda text: f"<w:smartTag>{word.r(text)}</w:smartTag>",
]


def made_up(dice):
    def paragraph():
        pieces = []
        for _ in range(dice.randint(1, 6)):
            text = " ".join(dice.choices(WORDS, k=dice.randint(1, 4))) + " "
            wrap, cut = dice.choice(WRAPPERS), dice.randrange(len(text))
            pieces += [text[:cut], text[cut:]] if wrap is str else [wrap(text)]
        return p("Then ", *filter(None, pieces), "end.")

    table = word.table(dice.sample(WORDS, 2), dice.sample(WORDS, 2))
    blocks = [paragraph(), p("A ", word.commented("noted thing"), word.note()), table, paragraph()]
    return word.docx(*blocks, paragraph(), paragraph(), notes=[" A mill note."], comment="Hm")


def with_random_edits(draft, dice, rounds=3):
    """The version after every edit that the format takes, of a few tried in each round."""
    for round in range(1, rounds + 1):
        edges = sorted({at for found in re.finditer(r"\w+|\n", draft.text) for at in found.span()})
        edits, starts = [], sorted(dice.sample(range(len(edges) - 1), min(4, len(edges) - 1)))
        for at in starts:
            start, end = edges[at], edges[min(at + dice.randint(1, 8), len(edges) - 1)]
            before = draft.text[start:end]
            after = dice.choice(["", "new", "new words ", f"{before} more", before[::-1]])
            edit = Edit(round=round, start=start, end=end, before=before, after=after, why="")
            is_apart = not edits or edits[-1].end <= start
            if is_apart and "\n" not in after and not draft.container.obstacle(edit):
                try:
                    assert draft.with_edits([*edits, edit]).layout
                    edits.append(edit)
                except DoesNotFit:
                    assert re.search(r"[\n\t]", before) or not after, "only structure is refused"
        draft = draft.with_edits(edits)
    return draft


def findings_in(draft, dice):
    about = {"gate": "tells", "rule": "r", "category": "c", "why": "Why.", "fix": "Fix."}
    starts = (dice.randrange(len(draft.text)) for _ in range(3))
    return [
        draft.finding(at, min(at + dice.randint(1, 40), len(draft.text)), **about) for at in starts
    ]


def characters(data, *, accept):
    """Each character of the body, with what holds it, once copydesk's changes are settled."""
    found = []
    for text in word.tree_of(data).iter(f"{W}t", f"{W}delText"):
        holders = [(holder.tag, holder.get(f"{W}author")) for holder in text.iterancestors()]
        if (f"{W}{'del' if accept else 'ins'}", "copydesk") not in holders:
            look = [entry.tag for entry in text.getparent().iterfind(f"{W}rPr/*")]
            others = [holder for holder in holders if holder[1] != "copydesk"]
            found += [(character, look, others) for character in text.text]
    return found


def ids_of_changes(data):
    return [e.get(f"{W}id") for e in word.tree_of(data).iter(f"{W}ins", f"{W}del")]


@pytest.mark.parametrize("seed", range(60))
def test_rejecting_gives_the_input_and_accepting_gives_the_kept_text(seed):
    dice = random.Random(seed)
    draft = Draft.from_bytes(data := made_up(dice), Path("story.docx"))
    kept = with_random_edits(draft, dice)
    output = kept.to_bytes(findings_in(kept, dice))
    assert kept.edits
    assert characters(output, accept=False) == characters(data, accept=False)
    standing = (
        c for c, _, holders in characters(output, accept=True) if (f"{W}del", "Ann") not in holders
    )
    assert "".join(standing) == re.sub(r"(?s)\[\^1\]:.*|\[\^1\]|[\n\t]", "", kept.text)
    assert [found.target for found in kept.layout.links] == [k.target for k in draft.layout.links]
    assert len(set(ids_of_changes(output))) == len(ids_of_changes(output))
    assert len(word.comments_in(output)) == 3 and len(word.comments_in(output, "Ann")) == 1
    assert Draft.from_bytes(kept.container.clean_copy(), draft.path).text == kept.text


@pytest.mark.parametrize("seed", range(30))
def test_any_plain_text_is_tracked(seed):
    dice = random.Random(seed)
    draft = Draft.from_bytes(data := made_up(dice), Path("story.docx"))
    text = draft.text
    for _ in range(3):
        old = dice.choice(["Then ", "end.", "end.\nThen ", "A "])
        text = text.replace(old, dice.choice(["", "So ", "One.\nTwo ", f"{old}\n"]), 1)
    typed = draft.with_text(text)
    assert typed.text.split() == text.split()
    assert characters(typed.original, accept=False) == characters(data, accept=False)


def planted(file):
    """The file's draft, and a version with a word changed in every paragraph that allows it."""
    draft, edits = Draft.read(file), []
    for block in draft.prose.blocks:
        for found in re.compile(r"\w+").finditer(draft.prose.text, block.start, block.end):
            start, end = draft.prose.to_source(*found.span())
            before = draft.text[start:end]
            edit = Edit(round=1, start=start, end=end, before=before, after="PLANTED", why="")
            if not draft.container.obstacle(edit):
                edits.append(edit)
                break
    return draft, draft.with_edits(edits)


@needs_shared
@pytest.mark.parametrize("file", PUBLIC, ids=lambda file: file.stem)
def test_a_public_document_survives_planted_edits(file):
    _, kept = planted(file)
    output = kept.to_bytes(findings_in(kept, random.Random(0)))
    assert kept.edits and Draft.from_bytes(output, file).text == kept.text
    old, new = parts_of(file), parts_of(output)
    may_change = r"(document\d?|notes|comments|Content_Types\])\.xml(\.rels)?$"
    assert all(new[name] == old[name] for name in old if not re.search(may_change, name))
    shown = kept.parts
    assert "".join(kept.text[a:b] for kind, a, b, _ in shown if kind == "source").count(
        "PLANTED"
    ) == len(kept.edits)


def as_pandoc_reads(data, changes):
    """Each character but white space, with the formatting and the links that hold it."""

    def walk(node, holders):
        if isinstance(node, dict) and node.get("t") in ("Str", "Code", "CodeBlock"):
            text = node["c"] if node["t"] == "Str" else node["c"][1]
            yield from ((character, holders) for character in "".join(text.split()))
        elif isinstance(node, dict) and node.get("t") != "Image":
            own = node["c"][2][0] if node.get("t") == "Link" else node.get("t")
            for inner in node.values():
                yield from walk(inner, holders | {own})
        elif isinstance(node, list):
            for inner in node:
                yield from walk(inner, holders)

    return list(walk(json.loads(pandoc(data, changes, "json")), frozenset()))


def assert_pandoc_agrees(original, kept, output):
    assert as_pandoc_reads(output, "reject") == as_pandoc_reads(original, "reject")
    accepted = Counter(character for character, _ in as_pandoc_reads(output, "accept"))
    text = re.sub(r"\[(\^\d+|image \d+|equation)\]((?<=\n\[\^\d\]):)?|\s", "", kept.text)
    assert accepted == Counter(text)


@pytest.mark.slow
@needs_pandoc
@pytest.mark.parametrize("seed", range(20))
def test_pandoc_agrees_on_a_made_up_document(seed):
    dice = random.Random(seed)
    kept = with_random_edits(Draft.from_bytes(data := made_up(dice), Path("story.docx")), dice)
    assert_pandoc_agrees(data, kept, kept.to_bytes(findings_in(kept, dice)))


# pandoc 2 cannot open a Strict file, skips text boxes, and reads a table of contents as prose.
BEYOND_PANDOC = re.compile("strict|text-?box|nested_paragraphs|zen_of_python")


@pytest.mark.slow
@needs_shared
@needs_pandoc
@pytest.mark.parametrize(
    "file", [f for f in PUBLIC if not BEYOND_PANDOC.search(f.stem)], ids=lambda file: file.stem
)
def test_pandoc_agrees_on_a_public_document(file):
    draft, kept = planted(file)
    assert_pandoc_agrees(draft.original, kept, kept.to_bytes(findings_in(kept, random.Random(0))))


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_libreoffice_opens_every_returned_document(tmp_path):
    versions = [planted(file)[1] for file in PUBLIC]
    for dice in map(random.Random, range(20)):
        versions.append(with_random_edits(Draft.from_bytes(made_up(dice), Path("a.docx")), dice))
    for number, kept in enumerate(versions):
        Path(f"{number}.docx").write_bytes(kept.to_bytes(findings_in(kept, random.Random(number))))
    own_profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", own_profile, "--headless", "--convert-to", "txt", *Path().glob("*.docx")]
    subprocess.run(command, capture_output=True, check=True, timeout=300)
    assert {file.stem for file in Path().glob("*.txt")} == set(map(str, range(len(versions))))
