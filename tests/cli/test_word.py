"""A Word document through each command, as an editor and its writer would pass it."""

import io
import subprocess
from pathlib import Path

import pytest

import copydesk as library
from support import art, word
from support.command import copydesk
from support.desk import checks_for, deduction, fenced_in
from support.model_server import ModelServer
from support.shared import REPO
from support.word import answered, bold, changes_in, comments_in, docx, link, p, parts_of

OPENER = "It's worth noting that the hall is open."
CUT = ["-It's worth noting that the", "+The"]
SLOT = "Tickets cost [INSERT PRICE] at the door."
REVISED = Path("revised/articles/hall.docx")
SOURCE = Path("articles/hall.docx")


def write(*blocks, **parts):
    SOURCE.parent.mkdir(exist_ok=True)
    Path("policy.yaml").touch()
    heading = p("The hall", style="Heading1")
    SOURCE.write_bytes(data := docx(heading, *blocks, "The roof was mended by hand.", **parts))
    return data


def result_of(*arguments):
    ran = copydesk(*arguments, "--format", "json")
    assert ran.out, ran.err
    return ran.articles[0]


def halted():
    original = write(OPENER, SLOT)
    result = result_of("run", SOURCE)
    assert result["outcome"] == "halted"
    return original, result


def test_check_names_the_paragraph_and_what_it_did_not_read():
    write("Doors open at six.", OPENER, header="Second draft")
    out = copydesk("check", SOURCE).out
    assert "hall.docx, paragraph 2 under “The hall”: " in out
    assert out.count("not checked: the page header") == 1
    assert library.check(SOURCE).findings[0].place == "paragraph 2 under “The hall”"


def test_a_chatbots_mark_on_a_link_is_found_though_the_address_is_not_in_the_text():
    write(p("See ", word.field('HYPERLINK "https://a.org/?utm_source=chatgpt.com"', "the plan")))
    [finding] = library.check(SOURCE).findings
    assert (finding.rule, finding.quote) == ("chatbot-tracking", "the plan")


def test_the_sample_is_checked_against_the_notes_that_its_yaml_file_lists():
    copydesk("init")
    result = library.revise("articles/swift-boxes.docx")
    assert any(
        "1,450" in f.quote and "1,150" in f.evidence[0].quote for f in result.findings if f.evidence
    )


def test_a_run_delivers_tracked_changes_and_a_report_that_reads_as_the_article():
    original = write(p(OPENER, " Ask ", link(bold("the warden")), "."), word.table(["a", "b"]))
    ran = copydesk("run", "articles", "--diff")
    assert ran.code == 0 and "+The hall is open. Ask the warden." in ran.out
    assert changes_in(REVISED) == CUT and SOURCE.read_bytes() == original
    report = next(Path(".copydesk").rglob("report.html")).read_text()
    assert f'<strong>the warden</strong></span><a class="visit" href="{word.LINK}"' in report
    assert "<del>" in report and "<th class" in report


def test_write_replaces_the_source_and_a_second_run_changes_nothing():
    write(OPENER)
    assert copydesk("run", SOURCE, "--write").code == 0
    once = SOURCE.read_bytes()
    assert result_of("run", SOURCE, "--write")["edits"] == []
    assert changes_in(once) == CUT and SOURCE.read_bytes() == once


def test_the_policy_can_ask_for_a_clean_copy():
    write(OPENER)
    copydesk("run", SOURCE)
    Path("policy.yaml").write_text("word: {clean_copy: true}")
    result = result_of("run", SOURCE)
    assert changes_in(REVISED) == [] and b"worth noting" not in parts_of(REVISED)[word.BODY]
    assert not any("person's changes" in note for note in result["notes"])


def test_a_halted_draft_is_ready_to_send_back():
    _, result = halted()
    [(words, said)] = comments_in(result["output"])
    assert changes_in(result["output"]) == CUT
    assert words == "[INSERT PRICE]" and result["findings"][0]["why"] in said


def test_an_edit_that_cannot_be_placed_is_a_comment_and_is_not_counted():
    write(p("It's worth ", word.bookmark("noting that the hall"), " is open."))
    result = result_of("run", SOURCE)
    [(words, said)] = comments_in(result["output"])
    assert result["edits"] == [] == changes_in(result["output"])
    assert "worth noting" in words and "Suggestion: “The”" in said and "bookmark" in said


@pytest.mark.parametrize("way", ["run", "resubmit"])
def test_an_edit_that_the_writer_rejected_is_not_made_again(way):
    _, first = halted()
    newer = ("by hand.", "by hand. It's worth noting that tea is free.")
    returned = answered(first["output"], accept=False, replace=newer)
    (file := SOURCE if way == "run" else Path("back.docx")).write_bytes(returned)
    arguments = ["run"] if way == "run" else ["review", first["run_id"], "--resubmit"]
    result = result_of(*arguments, file)
    assert changes_in(result["output"]) == ["-It's worth noting that tea", "+Tea"]
    slot, opener = comments_in(result["output"])
    assert slot[0] == "[INSERT PRICE]" and "writer rejected" in opener[1]


def test_a_document_that_comes_back_mended_passes_without_its_old_comment():
    _, first = halted()
    SOURCE.write_bytes(answered(first["output"], accept=True, replace=("[INSERT PRICE]", "£4")))
    assert result_of("run", SOURCE)["outcome"] == "passed"
    assert changes_in(REVISED) == comments_in(REVISED) == []


def test_approving_delivers_what_was_reviewed_unless_it_was_edited_since():
    _, result = halted()
    output = Path(result["output"])
    sent = output.read_bytes()
    output.write_bytes(answered(sent, accept=True))
    assert "was edited after the run" in copydesk("review", result["run_id"], "--approve").err
    output.write_bytes(sent)
    assert result_of("review", result["run_id"], "--approve")["outcome"] == "approved"
    assert REVISED.read_bytes() == sent


def test_rejecting_delivers_nothing():
    _, result = halted()
    assert result_of("review", result["run_id"], "--reject")["outcome"] == "rejected"
    assert not REVISED.exists()


def test_an_edit_is_undone_and_a_finding_fixed_in_a_persons_words():
    _, first = halted()
    result = result_of("review", first["run_id"], "--undo", "1", "--fix", "1=£4")
    assert result["outcome"] == "passed"
    assert changes_in(REVISED) == ["-[INSERT PRICE]", "+£4"]


def test_a_suggestion_is_accepted_though_it_was_not_safe_to_make_unseen():
    write(p("It's worth ", word.bookmark("noting that the hall"), " is open."), SLOT)
    result = result_of("review", result_of("run", SOURCE)["run_id"], "--accept", "1")
    assert word.words_in(word.tree_of(answered(result["output"], accept=True))).startswith(
        "The hallThe hall is open."
    )


def test_plain_text_is_resubmitted_as_tracked_changes_and_outlasts_the_next_night():
    _, first = halted()
    text = "The hall\n\nThe hall is open.\n\nTickets cost £4 at the door.\n\nBring a coat.\n\n"
    Path("mine.txt").write_text(text + "The roof was mended by hand.\n")
    result = result_of("review", first["run_id"], "--resubmit", "mine.txt")
    tracked = [*CUT, "-[INSERT PRICE]", "+£4", "+Bring a coat."]
    assert result["outcome"] == "passed" and changes_in(REVISED) == tracked
    Path("policy.yaml").write_text("loop: {max_rounds: 3}")
    again = result_of("batch")
    assert again["run_id"] == result["run_id"] and changes_in(again["output"]) == tracked


def test_plain_text_that_does_not_fit_is_saved_and_the_review_stays_open():
    write(p(SLOT, word.note()), notes=[" Cash only."])
    run_id = result_of("run", SOURCE)["run_id"]
    Path("mine.txt").write_text("The hall\nTickets cost £4 at the door.\n")
    ran = copydesk("review", run_id, "--resubmit", "mine.txt")
    assert ran.code == 2 and "footnote's mark; make that change in Word" in ran.err
    assert "£4" in next(Path(".copydesk").rglob("unsent-*.txt")).read_text()
    assert result_of("queue")["run_id"] == run_id


def test_a_document_cannot_be_resubmitted_for_markdown():
    Path("a.md").write_text(SLOT)
    write(OPENER)
    ran = copydesk("review", result_of("run", "a.md")["run_id"], "--resubmit", SOURCE)
    assert ran.code == 2 and "a.md: is not a Word document" in ran.err


def test_any_version_is_restored_after_the_source_is_gone():
    original, result = halted()
    SOURCE.unlink()
    copydesk("restore", result["run_id"], "--out", "kept.docx")
    copydesk("restore", result["run_id"], "--round", "0", "--write")
    assert Path("kept.docx").read_bytes() == Path(result["output"]).read_bytes()
    assert SOURCE.read_bytes() == original
    assert result_of("history")["run_id"] == result["run_id"]


def test_a_night_leaves_an_unchanged_document_alone_until_its_yaml_file_changes():
    write(OPENER)
    first = result_of("batch")
    delivered = REVISED.read_bytes()
    REVISED.unlink()
    assert result_of("batch")["run_id"] == first["run_id"] and REVISED.read_bytes() == delivered
    SOURCE.with_suffix(".yaml").write_text("title: The hall")
    assert result_of("batch")["run_id"] != first["run_id"]


def test_a_delivered_document_that_a_person_changed_is_saved_before_it_is_replaced():
    write(OPENER)
    copydesk("run", SOURCE)
    REVISED.write_bytes(theirs := answered(REVISED, accept=True))
    copydesk("run", SOURCE)
    assert next(Path(".copydesk").rglob("displaced/hall.docx")).read_bytes() == theirs


COST = "The hall cost £48,000 to repair."


@pytest.mark.parametrize("name", ["hall.docx", "hall.html"])
@pytest.mark.parametrize("way", ["hall.yaml", "{name}.yml", "--source"])
def test_sources_come_from_a_yaml_file_or_the_command_line(name, way):
    write(COST)
    Path("articles/hall.html").write_text(f"<p>{COST}</p>")
    Path("notes.txt").write_text(COST.replace("48", "84"))
    flags = ["--source", "notes.txt"] if way == "--source" else []
    if not flags:
        Path("articles", way.format(name=name)).write_text("---\nsources: [../notes.txt]\n")
    finding, *_ = result_of("check", f"articles/{name}", *flags)["findings"]
    assert finding["rule"] == "refuted-claim"


def test_a_review_goes_on_using_the_sources_from_the_command_line():
    write(COST, SLOT)
    Path("notes.txt").write_text(COST)
    run_id = result_of("run", SOURCE, "--source", "notes.txt")["run_id"]
    result = result_of("review", run_id, "--fix", "1=nothing")
    assert result["gates"]["facts"]["metrics"]["sources"] == ["../notes.txt"]


@pytest.mark.parametrize("settings", ["sources: [a", "- notes.txt"])
def test_a_yaml_file_that_cannot_be_read_is_named(settings):
    write(OPENER)
    SOURCE.with_suffix(".yaml").write_text(settings)
    [reason] = result_of("check", SOURCE)["reasons"]
    assert reason["code"] == "bad_input" and reason["message"].startswith("articles/hall.yaml: ")


def test_a_source_that_does_not_exist_is_refused():
    write(OPENER)
    assert (
        "--source gone.txt: no such file" in copydesk("check", SOURCE, "--source", "gone.txt").err
    )


@pytest.mark.parametrize(
    ("style", "alt", "rules"),
    [("outlined", "A", []), ("outlined", "", ["missing-alt"]), ("gradient", "A", ["off-style"])],
)
def test_an_embedded_image_goes_through_the_images_gate_and_into_the_report(style, alt, rules):
    art.learn()
    art.drawn(style, 20).save(picture := io.BytesIO(), "PNG")
    write(p(word.picture(alt)), image=picture.getvalue())
    result = result_of("run", SOURCE)
    assert [finding["rule"] for finding in result["findings"]] == rules
    assert 'src="data:image/' in Path(result["report"]).read_text()
    assert len(comments_in(result["output"])) == len(rules)


def test_a_damaged_embedded_image_is_found():
    write(p(word.picture()), image=b"not a picture")
    assert [f["rule"] for f in result_of("check", SOURCE)["findings"]] == ["corrupt-image"]


def test_since_compares_a_document_by_its_paragraphs():
    write(OPENER)
    git = ["git", "-c", "user.name=a", "-c", "user.email=a@example.org"]
    for command in (["init"], ["add", "."], ["commit", "-m", "First"]):
        subprocess.run([*git, *command], check=True, capture_output=True)
    write(OPENER, SLOT)
    found = result_of("check", SOURCE, "--since", "HEAD")["findings"]
    assert [finding["quote"] for finding in found] == ["[INSERT PRICE]"]


def test_models_see_its_headings_and_links_and_may_answer_in_the_same_marks():
    shown = f"The [old hall]({word.LINK}) is **terribly** cold"

    def editor(request):
        if request.wants == {"checks"}:
            return checks_for(request.text)
        if request.wants == {"replacements"}:
            return {"replacements": [{"id": 1, "text": f"The [old hall]({word.LINK}) is cold"}]}
        is_flawed = fenced_in(request.text, "article").startswith(f"# The hall\n\n{shown}")
        return {"deductions": [deduction(shown, 15)] if is_flawed else []}

    write(p("The ", link("old hall"), " is ", bold("terribly"), " cold in the winter months."))
    with ModelServer(editor) as server:
        Path("policy.yaml").write_text(server.policy_yaml())
        result = result_of("run", SOURCE, "--gates", "judge")
    assert result["outcome"] == "passed" and changes_in(REVISED) == ["-terribly "]


@pytest.mark.slow
@word.needs_pandoc
@pytest.mark.parametrize("name", ["cycle-lanes", "seed-library", "bell-ringers"])
def test_an_article_gets_one_score_in_markdown_and_in_word(name):
    Path("a.md").write_text((REPO / f"articles/{name}.md").read_text().split("---\n")[2])
    subprocess.run(["pandoc", "-f", "gfm", "a.md", "-o", "a.docx"], check=True)
    markdown, document = (result_of("run", file) for file in ("a.md", "a.docx"))
    assert document["scores"] == markdown["scores"]
    assert [f["rule"] for f in document["findings"]] == [f["rule"] for f in markdown["findings"]]
