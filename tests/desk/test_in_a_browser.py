"""An editor's morning in Chromium, against the real command."""

from contextlib import contextmanager
from pathlib import Path
from threading import Event

import pytest
import yaml

from copydesk.article import Draft
from support import word
from support.browser import chromium
from support.desk_server import DeskCommand
from support.model_server import ModelServer, error
from support.newsroom import FIXABLE, HALTS, PASSES, PLAIN, STUCK, ask, revised, wait_until, write

pytestmark = pytest.mark.slow
MINE = "The regulars call it the ferry."
WORD_DRAFT = (*PLAIN.splitlines(), FIXABLE.strip(), STUCK.strip())


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@contextmanager
def window(browser, desk, path="/", **options):
    """A page, which must load nothing from elsewhere, and whose script must never fail."""
    with browser.new_context(base_url=desk.url, **options) as context:
        page, faults = context.new_page(), []
        page.set_default_timeout(60_000)
        page.on("request", lambda sent: sent.url.startswith(desk.url) or faults.append(sent.url))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.goto(path)
        yield page
        assert faults == []


def press(page, *keys):
    page.wait_for_selector("html.scripted")
    for key in keys:
        page.keyboard.press(key)


def go(page, key):
    with page.expect_navigation():
        press(page, key)


def sees(page, words, where="main"):
    page.locator(where, has_text=words).first.wait_for()


def rewrite(page, words):
    page.locator("#finding-1").get_by_label("Rewrite").click()
    page.locator("#finding-1 .words").fill(words)


def test_a_morning_by_keyboard(browser):
    write("b.docx", "").write_bytes(word.docx(*WORD_DRAFT))
    write("c.docx", "").write_bytes(word.docx(*WORD_DRAFT))
    for name in "adef":
        write(f"{name}.md", HALTS)
    for file in sorted(Path("articles").iterdir()):
        ask("run", file)
    with DeskCommand() as desk, window(browser, desk) as page:
        press(page, "j")
        go(page, "Enter")
        press(page, "a", "j", "u", "r")  # without Shift, "a" approves nothing
        page.keyboard.type("ferry")  # over the flagged words, which are selected
        sees(page, "ferry", "article ins")
        press(page, "Escape")
        go(page, "Shift+A")

        sees(page, "b.docx")
        press(page, "j", "r")
        page.keyboard.type("step off")
        press(page, "Control+Enter", "w")
        go(page, "Shift+G")

        sees(page, "c.docx")
        press(page, "Shift+B")  # which asks for the note
        page.keyboard.type("Not our word.")
        go(page, "Control+Enter")
        with page.expect_download() as download:
            page.get_by_text("Download the Word file for the writer").click()
        assert "Ada writes: Not our word." in str(word.comments_in(download.value.path()))

        go(page, "e")
        page.locator("[name=text]").fill(f"{MINE}\n")
        press(page, "Escape")
        go(page, "Shift+A")

        go(page, "q")
        press(page, "/")
        page.keyboard.type("e.md")
        sees(page, "1 draft found")
        page.locator("[name=q]").fill("")
        sees(page, "2 drafts waiting")
        press(page, "Escape", "j", "x", "j", "x")
        go(page, "Shift+R")
        sees(page, "The desk is clear")
    assert revised("a.md").read_text() == HALTS.replace("water taxi", "ferry")
    assert word.changes_in(revised("b.docx")) == ["-alight from", "+step off"]
    assert revised("d.md").read_text() == f"{MINE}\n"
    assert sorted(file.name for file in revised("").iterdir()) == ["a.md", "b.docx", "d.md"]


@pytest.mark.parametrize("name", ["a.md", "a.docx"])
def test_every_way_of_losing_text(browser, name):
    def source(*more):
        paragraphs = (*more, *WORD_DRAFT)
        is_word = name.endswith(".docx")
        data = word.docx(*paragraphs) if is_word else "\n\n".join(paragraphs).encode()
        write(name, "").write_bytes(data)

    def holds(words):
        page.wait_for_function(
            "words => document.querySelector('#finding-1 .words')?.value === words", arg=words
        )

    source()
    draft = f"/runs/{ask('run', f'articles/{name}')['run_id']}"
    with DeskCommand() as desk, window(browser, desk, draft) as page:
        rewrite(page, "After Esc and a click outside.")
        press(page, "Escape")
        page.locator("h1").click()
        holds("After Esc and a click outside.")

        rewrite(page, "After a reload at once.")
        page.reload()
        holds("After a reload at once.")

        rewrite(page, "After our own link.")
        page.get_by_text("Full report").click()
        page.go_back()
        holds("After our own link.")
        page.wait_for_load_state("networkidle")  # it may send its own copy again, and reload

        desk.kill()
        rewrite(page, "While the desk was down.")
        sees(page, "kept in this browser", "#saving")
        page.goto("about:blank")
        desk.start()
        page.goto(draft)
        holds("While the desk was down.")

        with window(browser, desk, draft) as other:
            rewrite(other, "From the second editor.")
            sees(page, "changed in another window", "#elsewhere:visible")
        rewrite(page, MINE)
        source("The writer has added this line.")
        sees(page, "The article has changed", "#elsewhere:visible")
        page.get_by_role("button", name="Approve").click()
        page.get_by_role("button", name="Run the new version").click()
        sees(page, "The writer has added this line.", "article")
        holds(MINE)
        assert page.locator(".unused textarea").input_value() == "From the second editor."
        page.get_by_role("button", name="Approve").click()
        sees(page, "Approved", "#activity")
    delivered = Draft.read(revised(name)).text
    assert MINE in delivered and "The writer has added this line." in delivered


def test_on_a_phone_nothing_is_wider_than_the_screen(browser, run_id):
    ask("run", write("b.md", PASSES))
    phone = {"viewport": {"width": 340, "height": 700}, "has_touch": True, "color_scheme": "dark"}
    with DeskCommand() as desk, window(browser, desk, **phone) as page:
        for path in ("/passed", "/new", f"/runs/{run_id}/text", f"/runs/{run_id}", "/"):
            page.goto(path)
            assert page.evaluate("document.documentElement.scrollWidth") <= 340, path
        page.locator("a.title").tap()
        words, bar = (page.locator(part).first.bounding_box() for part in (".text p", ".bar"))
        assert words["y"] + 100 < bar["y"]  # the first screen shows some of the article
        page.get_by_label("Waive").tap()
        page.get_by_role("button", name="Approve").tap()
        sees(page, "The desk is clear")
    assert "water taxi" in revised("a.md").read_text()


def test_one_key_confirms_a_sentence_and_no_arrow_changes_a_choice(browser):
    write("notes.txt", "The mayor opened the pier.\nA band played on the quay.\n")
    text = "The pier was opened by the mayor. On the quay, a band played. It has 48 seats.\n"
    run_id = ask("run", write("a.md", f"---\nsources: [notes.txt]\n---\n\n{text}"))["run_id"]
    with DeskCommand() as desk, window(browser, desk, f"/runs/{run_id}") as page:
        press(page, "v")
        sees(page, "48 seats", ".claim:focus")
        press(page, "c", "c")
        page.locator(".claim").last.get_by_label("Confirm").click()
        press(page, "ArrowDown")
        page.locator(".claim [value=confirm]").first.focus()
        press(page, "ArrowDown")
        sees(page, "3 of 3 settled", "#settled")
        go(page, "Shift+A")
        sees(page, "Undo", "#activity")
        assert revised("a.md").exists()
        go(page, "Shift+Z")
        sees(page, "3 of 3 settled", "#settled")
    assert not revised("a.md").exists()


def test_a_rewrite_after_accept_starts_from_the_suggestion(browser):
    write("notes.txt", "The bridge cost £4.2 million.\n")
    text = "---\nsources: [notes.txt]\n---\n\nThe bridge cost £2.4 million.\n"
    run_id = ask("run", write("a.md", text))["run_id"]
    with DeskCommand() as desk, window(browser, desk, f"/runs/{run_id}") as page:
        press(page, "j", "s")
        sees(page, "4.2", "article .text ins")
        press(page, "r")
        sees(page, "Saved", "#saving")
        page.keyboard.type(" It is oak.")
        press(page, "Escape")
        go(page, "Shift+A")
        wait_until(revised("a.md").exists)
    assert "The bridge cost £4.2 million. It is oak." in revised("a.md").read_text()


def test_with_no_script_the_forms_still_work(browser, run_id):
    with DeskCommand() as desk, window(browser, desk, java_script_enabled=False) as page:
        page.locator("a.title").click()
        rewrite(page, MINE)
        page.get_by_role("button", name="Approve").click()
        wait_until(revised("a.md").exists)
    assert MINE in revised("a.md").read_text()


def test_a_slow_model_that_then_fails_interrupts_no_typing_and_loses_no_words(browser):
    is_healthy, go_on = Event(), Event()

    def judge(request):
        if is_healthy.is_set():
            return {field: [] for field in request.wants}
        go_on.wait(120)
        return error(400, "invalid_request_error", "The model is retired")

    with ModelServer(judge) as server:
        rules = yaml.safe_load(Path("policy.yaml").read_text())
        Path("policy.yaml").write_text(server.policy_yaml(**rules))
        is_healthy.set()
        first, _ = (ask("run", write(f"{name}.md", HALTS))["run_id"] for name in "ab")
        is_healthy.clear()
        with DeskCommand() as desk, window(browser, desk, f"/runs/{first}") as page:
            rewrite(page, MINE)
            press(page, "Escape")
            go(page, "Shift+A")
            sees(page, "b.md", ".run-head")
            sees(page, "Approving", "#activity")
            rewrite(page, "Half typed")
            go_on.set()
            sees(page, "The model is retired", "#activity")
            page.keyboard.type(", and finished.")
            assert page.locator("#finding-1 .words").input_value() == "Half typed, and finished."
            assert not revised("a.md").exists()

            is_healthy.set()
            with page.expect_navigation():
                page.locator("#activity .failed a").click()
            assert page.locator("#finding-1 .words").input_value() == MINE
            go(page, "Shift+A")
            sees(page, "Approved", "#activity")
            assert page.locator("#finding-1 .words").input_value() == "Half typed, and finished."
    assert MINE in revised("a.md").read_text()


def test_a_pasted_text_shows_its_progress_and_is_finished_after_a_kill(browser):
    go_on = Event()

    def judge(request):
        go_on.wait(120)
        return {field: [] for field in request.wants}

    with ModelServer(judge) as server:
        Path("policy.yaml").write_text(server.policy_yaml())
        with DeskCommand() as desk, window(browser, desk, "/new") as page:
            page.locator("[name=pasted]").fill(PLAIN)
            page.reload()
            page.wait_for_selector("html.scripted")
            assert page.locator("[name=pasted]").input_value() == PLAIN
            page.get_by_role("button", name="Run it").click()
            sees(page, "Grading", "[role=status]")
            desk.kill()
            go_on.set()
            desk.start()
            with page.expect_download() as download:
                page.get_by_role("button", name="Download").click()
            assert Path(download.value.path()).read_text() == PLAIN

            page.goto("/new")
            page.wait_for_selector("html.scripted")
            assert page.locator("[name=pasted]").input_value() == ""
            files = page.evaluate_handle(
                """text => { const files = new DataTransfer();
                files.items.add(new File(["It sailed."], "log.md"));
                files.items.add(new File([text], "dropped.md")); return files; }""",
                f"---\nsources: [notes/log.md]\n---\n\n{PLAIN}",
            )
            page.dispatch_event("h1", "drop", {"dataTransfer": files})
            sees(page, "dropped.md", "#files")
            roles = page.locator("#files option:checked").all_inner_texts()
            assert roles == ["The article", "A source"] and page.url.endswith("/new")
            assert page.locator("#files b").all_inner_texts() == ["dropped.md", "log.md"]
            page.get_by_role("button", name="Run it").click()
            sees(page, "dropped.md", "#review")


def test_teaching_the_house_from_cards(browser):
    run_id = ask("run", write("a.md", HALTS))["run_id"]
    with DeskCommand() as desk, window(browser, desk, f"/runs/{run_id}") as page:
        press(page, "j")
        go(page, "Shift+W")
        sees(page, "Allow “alight from”", "#edit-1")
        rewrite(page, STUCK.replace("water taxi", "skiff"))
        sees(page, "“skiff” for “water taxi”", "#finding-1")
        rewrite(page, STUCK.replace("water taxi", "launch"))  # pressed before this is saved
        with page.expect_navigation():
            page.get_by_text("Always write it this way").click()
        page.goto("/house")
        sees(page, "Write “launch” for “water taxi”", "#learned")
