"""Who gets in, what goes in and out, and text staying text."""

from pathlib import Path

import pytest

from copydesk_desk.address import LOGIN, PUBLIC_URL, Access, listen
from copydesk_desk.web import MAX_REQUEST_BYTES
from support import word
from support.command import copydesk
from support.desk_server import opened_desk
from support.newsroom import HALTS, PASSES, ask, listed, write
from support.redlines import HOSTILE

OPEN = Access("0.0.0.0", "ed:pass", "https://desk.example.org")


@pytest.mark.parametrize(
    ("access", "host", "status"),
    [
        (Access(), "localhost:4300", 200),
        (Access(), "[::1]:4300", 200),
        (Access(), "evil.example", 400),
        (Access(), "127.0.0.1.evil.example", 400),
        (Access(), "evil.example@127.0.0.1", 400),
        (Access(), "192.0.2.7", 400),
        (Access(), "", 400),
        (OPEN, "192.0.2.7:4300", 200),
        (OPEN, "Desk.example.org", 200),
        (OPEN, "evil.example", 400),
    ],
)
def test_only_the_desks_own_names_are_answered(access, host, status):
    with opened_desk(access) as desk:
        response = desk.client.get("/", headers={"host": host}, auth=("ed", "pass"))
    assert response.status_code == status


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "https://evil.example"},
        {"origin": "null"},
        {"origin": "http://127.0.0.1:4200"},
        {"sec-fetch-site": "cross-site"},
        {"sec-fetch-site": "same-site"},
    ],
)
def test_a_form_from_another_site_decides_nothing(desk, run_id, headers):
    form = {"run": run_id, "do": "approve"}
    assert desk.client.post("/", data=form, headers=headers).status_code == 403
    assert len(listed("queue")) == 1


def test_with_a_login_every_route_needs_it_and_it_signs_decisions(run_id):
    with opened_desk(OPEN) as desk:
        for route in desk.client.app.routes:
            method, path = min(route.methods), route.path.replace("{run}", run_id)
            for auth in (None, ("ed", "wrong"), ("é", "pass")):
                assert desk.client.request(method, path, auth=auth).status_code == 401
        assert desk.client.get("/", headers={"authorization": "Basic %"}).status_code == 401
        desk.client.auth = ("ed", "pass")
        desk.open(run_id).press("approve")
    assert ask("show", run_id)["decision"]["by"] == "ed"


def test_the_command_refuses_to_let_others_in_without_a_login(monkeypatch):
    ran = copydesk("desk", "--host", "0.0.0.0")
    assert ran.code == 2 and LOGIN in ran.err
    monkeypatch.setenv(PUBLIC_URL, "https://desk.example.org")
    ran = copydesk("desk")
    assert ran.code == 2 and LOGIN in ran.err


def test_the_command_says_when_its_port_is_taken():
    with listen("127.0.0.1", 0) as taken:
        ran = copydesk("desk", "--port", taken.getsockname()[1])
    assert ran.code == 2 and "choose another --port" in ran.err


@pytest.mark.parametrize("back", ["https://evil.example", "//evil.example", "/\\evil.example"])
def test_no_form_sends_the_browser_to_another_site(desk, back):
    response = desk.client.post("/editor", data={"back": back}, follow_redirects=False)
    assert response.headers["location"] == "/"


def test_no_path_leads_to_a_file(desk, run_id):
    for path in (
        "/static/1/..%2Fweb.py",
        "/static/1/base.css",
        f"/runs/{run_id}/a.md",
        "/policy.yaml",
    ):
        assert desk.client.get(path).status_code == 404
    assert desk.client.get("/runs/..%2F..%2Fpolicy.yaml/download").status_code == 404
    kept = Path(ask("show", run_id)["output"])
    kept.unlink()
    kept.symlink_to(Path("policy.yaml").resolve())
    response = desk.client.get(f"/runs/{run_id}/download")
    assert response.text == HALTS.replace("alight from", "leave")
    assert response.headers["content-disposition"].startswith("attachment;")


def test_what_people_wrote_stays_text_on_every_page(desk):
    hostile = f"</textarea>{HOSTILE}"
    text = f"---\ntitle: '{hostile}'\nauthor: '{hostile}'\n---\n\n{HALTS}\n{hostile}\n"
    run_id = ask("run", write('<img src=x> "a".md', text))["run_id"]
    desk = desk.as_editor(HOSTILE[:25])
    page = desk.open(run_id).choose("finding-1", "rewrite", hostile).type(note=hostile)
    assert "<script" not in page.save()
    draft = f"/runs/{run_id}"
    pages = [desk.get(path) for path in ("/", f"/?q={hostile}", draft, f"{draft}/text")]
    assert pages[2].words("finding-1") == hostile
    pages.append(page.press("send-back"))
    pages += [desk.get(path) for path in ("/decided", draft, f"{draft}/writer", f"{draft}/report")]
    for page in pages:
        assert not page.tree.xpath("//script[not(@src)] | //img | //*[@onerror]")
        assert "alert(" in page.tree.text_content()
    assert "script-src 'self'" in desk.client.get("/").headers["content-security-policy"]


def test_pasted_text_is_run_and_its_result_downloaded(desk):
    page = desk.post("/new", data={"pasted": PASSES.replace("\n", "\r\n")})
    response = desk.client.get(f"{page.path}/download")
    assert response.text == PASSES.replace("alight from", "leave")
    assert "the-ferry-left" in response.headers["content-disposition"]


def test_pasted_plain_text_keeps_its_lines_and_markdown_does_not(desk):
    page = desk.post("/new", data={"pasted": "Pool news\nIt opens at six.\nIt shuts at nine."})
    assert page.texts("//h1") == ["Pool news"] and len(page.tree.xpath("//article//br")) == 2
    page = desk.post("/new", data={"pasted": "# Pool news\n\nIt opens\nat six."})
    assert page.texts("//h1") == ["Pool news"] and not page.tree.xpath("//article//br")


def test_a_dropped_word_file_is_checked_against_the_notes_that_came_with_it(desk):
    article = ("../../Pier.docx", word.docx("The pier opened in 1921."))
    notes = ("C:\\notes\\notes.txt", b"The pier opened in 1912.\n")
    page = desk.post("/new", files={"article": article, "companions": notes})
    assert "The pier opened in 1912." in page.text or "1912" in page.texts("//article//ins")
    assert sorted(file.name for file in Path("uploads").glob("*/*")) == ["Pier.docx", "notes.txt"]
    assert word.parts_of(desk.client.get(f"{page.path}/download").content)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"article": ("a.exe", b"words")}, "is not an article"),
        ({"article": ("a.pdf", b"%PDF-1.4")}, "is a PDF"),
        ({"article": ("a.md", b"")}, "is empty"),
        ({"article": ("a.md", b"word " * 400_001)}, "size limit of 2 MB"),
        ({"article": ("a.docx", b"not a zip")}, "a.docx"),
        ({"article": ("a" * 300 + ".md", b"words")}, "rename it"),
        ({"article": ("a.md", b"words"), "companions": ("A.md", b"x")}, "same name"),
        ({"article": ("a.md", b"words"), "companions": ("policy.yaml", b"x")}, "rename it"),
        ({"companions": ("notes.txt", b"x")}, "Give one article"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_upload_that_cannot_be_used_is_refused_and_nothing_is_saved(desk, files, cause):
    page = desk.post("/new", files=files)
    assert page.status == 400 and cause in page.texts("//*[@id='refusal']")[0]
    assert not Path("uploads").exists()


def test_a_refused_form_gives_the_pasted_text_back(desk):
    page = desk.post("/new", data={"pasted": "My words."}, files={"article": ("a.md", b"More")})
    assert page.texts("//textarea") == ["My words."]


def test_a_request_over_the_limit_is_refused_unread(desk):
    headers = {"content-length": str(MAX_REQUEST_BYTES + 1)}
    assert desk.client.post("/new", data={"pasted": "x"}, headers=headers).status_code == 413
