"""Articles that come as text or uploads, and the sources that stay with an article."""

from pathlib import Path

import pytest

import copydesk
from copydesk.api import BadInput, Copydesk
from review.helpers import NOTES, decide, night, quotes, run, waiting
from support.newsroom import HALTS, PLAIN, write

WRONG = "Members were told that the bill came to £5m.\n"
SECRET = "Members were told that the bill came to £8m.\n"


def evidence(result):
    return [piece.quote for finding in result.findings for piece in finding.evidence[:1]]


def test_text_is_checked_like_a_file_and_nothing_is_stored():
    as_text = copydesk.check(text=HALTS, gates=["tells"])
    assert as_text.findings == copydesk.check(write("a.md", HALTS), gates=["tells"]).findings != []
    assert quotes(copydesk.check(text="<p>A water <b>taxi</b>.</p>", name="a.html")) == [
        "water <b>taxi"
    ]
    assert copydesk.check(text=" ").outcome == "error"
    assert not Path(".copydesk").exists()


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"path": "a.md", "text": "Hi."},
        {"text": "Hi.", "gates": ["style"]},
        {"text": "Hi.", "sources": "notes.txt"},
    ],
)
def test_options_that_make_no_sense_are_refused(options):
    with pytest.raises(BadInput):
        copydesk.check(**options)


@pytest.mark.parametrize("action", [copydesk.check, copydesk.revise])
@pytest.mark.parametrize("head", ["", "---\nsources: [research/Notes.txt]\n---\n\n"])
def test_sources_may_be_given_as_text(action, head):
    result = action(text=head + WRONG, sources={"notes.txt": NOTES})
    assert evidence(result) == ["Members were told that the bill came to £7m."]


@pytest.mark.parametrize("action", [copydesk.check, copydesk.revise])
def test_sources_may_be_files_or_have_a_bare_name(action):
    Path("notes.txt").write_text(NOTES)
    for given in (
        {"text": WRONG, "sources": {"notes": NOTES}},
        {"text": WRONG, "sources": ["notes.txt"]},
        {"path": write("a.md", WRONG), "sources": [Path("notes.txt")]},
    ):
        assert len(evidence(action(**given, gates="facts, tells"))) == 1
    assert action(text=WRONG, sources=["missing.txt"]).outcome == "error"


@pytest.mark.parametrize("action", [copydesk.check, copydesk.revise])
@pytest.mark.parametrize("entry", ["private.txt", "../../private.txt", "{root}/private.txt"])
def test_text_may_cite_only_what_came_with_it(action, entry):
    Path("private.txt").write_text(SECRET)
    result = action(text=f"---\nsources: ['{entry.format(root=Path.cwd())}']\n---\n\n{WRONG}")
    assert "£8m" not in result.model_dump_json()
    assert "did not come with the article" in result.model_dump_json()


def test_revised_text_waits_in_the_queue_and_can_be_decided():
    halted = copydesk.revise(text=HALTS)
    assert waiting() == [halted.run_id]
    assert "a bus" in Path(decide(halted, fix={1: "bus"}).output).read_text()


def test_an_unsaved_buffer_has_its_files_sources(desk):
    write("notes.txt", NOTES)
    buffer = desk.text(f"---\nsources: [notes.txt]\n---\n\n{WRONG}", path=write("a.md", PLAIN))
    assert evidence(desk.check(buffer)) == ["Members were told that the bill came to £7m."]


def test_a_confined_workspace_reads_nothing_outside_it_or_hidden(tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside") / "a.md"
    outside.write_text(PLAIN)
    Path(".hidden.md").write_text(PLAIN)
    Path("link.md").symlink_to(outside)
    with Copydesk.open(confined=True) as desk:
        for ref in (outside, str(outside), Path("link.md"), ".hidden.md", "-"):
            assert desk.check(ref).outcome == desk.run(ref).outcome == "error"
        assert desk.check(write("a.md", PLAIN)).outcome == "passed"
    assert copydesk.check(outside).outcome == "passed"


def test_an_uploads_sources_stay_with_it_however_it_is_run(desk):
    upload = desk.upload(("story.md", WRONG.encode()), [("notes.txt", NOTES.encode())])
    for result in (
        desk.run(upload.name),
        desk.run(desk.locate(f" {upload.name} ")),
        copydesk.check(upload.name),
    ):
        assert result.findings[0].probably_wrong


def test_a_source_that_was_named_once_is_used_by_later_runs(desk):
    Path("notes.txt").write_text(NOTES)
    desk.run(desk.read(write("a.md", WRONG), ["notes.txt"]))
    write("a.md", f"{WRONG}\n{PLAIN}")
    assert night().findings[0].probably_wrong
    Path("notes.txt").unlink()
    assert run(WRONG).gates["facts"].status == "skipped"


@pytest.mark.parametrize("is_upload", [True, False])
def test_a_source_can_be_added_to_a_review(desk, is_upload):
    text = f"{HALTS}\n{WRONG}"
    halted = desk.run(desk.upload(text).name) if is_upload else run(text)
    desk.files(halted.run_id).add_sources([("notes.txt", NOTES.encode())])
    graded = decide(halted)
    assert graded.findings[0].probably_wrong
    assert desk.run(desk.find(graded.run_id).article).findings[0].probably_wrong


@pytest.mark.parametrize(
    ("article", "others"),
    [
        (("a.pdf", b"Hi."), []),
        (("a.md", b""), []),
        (("a.md", b"Hi."), [("A.md", b"Ho.")]),
        (("a.md", b"Hi."), [("policy.yaml", b"")]),
    ],
)
def test_an_upload_that_is_refused_saves_nothing(desk, article, others):
    with pytest.raises(BadInput):
        desk.upload(article, others)
    assert not Path("uploads").exists()
