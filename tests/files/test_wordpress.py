"""Posts as articles, against a real WordPress."""

import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from copydesk.api import Copydesk
from support.browser import chromium
from support.command import copydesk
from support.desk_server import opened_desk
from support.wordpress import LOGIN_PASSWORD, wordpress_site

pytestmark = pytest.mark.slow

OPENER = "It's worth noting that the"
EMBED = '<!-- wp:html -->\n<iframe src="https://example.org/map"></iframe>\n<!-- /wp:html -->'


def blocks(*paragraphs):
    return "\n\n".join(
        f"<!-- wp:paragraph -->\n<p>{words}</p>\n<!-- /wp:paragraph -->" for words in paragraphs
    )


LINK = (
    'Tea &amp; cake are <a href="https://example.org/tea" target="_blank" rel="noopener">free</a>.'
)
DRAFT = blocks(f"{OPENER} pool opens at six.", LINK)
REVISED = blocks("The pool opens at six.", LINK)
HALTS = blocks(f"{OPENER} pool opens at six.", "Write to [Your Name] at the hall.")
HOUSE_RULES = [
    {"id": "baths", "phrases": ["baths"], "replacement": "pool", "why": "Its name."},
    {"id": "tuned", "patterns": [r"stay tuned\."], "replacement": "", "why": "Filler."},
]


@pytest.fixture(scope="module")
def running():
    with wordpress_site() as site:
        yield site


@pytest.fixture
def site(running, monkeypatch):
    def sign_in(user="desk", **settings):
        monkeypatch.setenv("WP_PASSWORD", running.passwords[user])
        wordpress = {"url": running.url, "user": user, "password_env": "WP_PASSWORD", **settings}
        loop = {"max_changed": 1}  # the posts are tiny
        policy = {"wordpress": wordpress, "loop": loop, "tells": {"rules": HOUSE_RULES}}
        Path("policy.yaml").write_text(yaml.safe_dump(policy))

    running.clear()
    running.sign_in = sign_in
    sign_in()
    return running


def one(*arguments):
    [result] = copydesk(*arguments, "--format", "json").articles
    return result


def night():
    return {r["path"]: r for r in copydesk("batch", "--format", "json").articles}


def test_by_default_the_text_is_offered_and_the_post_only_tagged(site):
    fields = {"title": "Schools use the baths &amp; gym", "excerpt": f"{OPENER} gym is new."}
    post = site.create("author", content=DRAFT, **fields)
    before = site.post(post)
    assert {f["rule"] for f in one("check", f"wp:{post}")["findings"]} == {"baths", "worth-noting"}
    assert site.post(post) == before and site.autosaves(post) == []

    ran = one("run", f"{site.url}/wp-admin/post.php?post={post}&action=edit")
    assert (ran["path"], ran["outcome"]) == (f"wp:{post}", "passed")
    assert site.post(post) == before | {"tags": ["copydesk-passed"]}
    offered = {
        "title": "Schools use the pool &amp; gym",
        "excerpt": "The gym is new.",
        "content": REVISED,
    }
    assert site.autosaves(post) == [offered]
    assert night()[f"wp:{post}"]["run_id"] == ran["run_id"]
    assert site.call("editor", "GET", "comments") == []


def test_the_editor_offers_the_autosave_and_every_block_in_it_is_valid(site):
    post = site.create("author", content=DRAFT + "\n\n" + blocks("Stay tuned."))
    assert one("run", f"wp:{post}")["outcome"] == "passed"
    with chromium() as browser:
        page = browser.new_page()
        page.route(
            "**", lambda r: r.continue_() if r.request.url.startswith(site.url) else r.abort()
        )
        page.request.post(f"{site.url}/wp-login.php", form={"log": "author", "pwd": LOGIN_PASSWORD})
        page.goto(f"{site.url}/wp-admin/post.php?post={post}&action=edit")
        page.get_by_text("View the autosave").first.wait_for(state="attached")
        parsed = page.evaluate(
            "html => wp.blocks.parse(html).map(block => [block.name, block.isValid])",
            site.autosaves(post)[0]["content"],
        )
    assert parsed == [["core/paragraph", True]] * 2


def test_a_save_is_not_due_again_and_restore_puts_the_text_back(site):
    site.sign_in(deliver="save")
    post = site.create(content=f"{DRAFT}\n\n{EMBED}".replace(' rel="noopener"', ""), tags=[])
    first = night()[f"wp:{post}"]
    saved = site.post(post)
    assert (saved["content"], saved["status"]) == (f"{REVISED}\n\n{EMBED}", "pending")
    assert night()[f"wp:{post}"]["run_id"] == first["run_id"]
    assert copydesk("restore", first["run_id"], "--round", "0", "--write").code == 0
    assert site.post(post)["content"] == f"{DRAFT}\n\n{EMBED}"


@pytest.mark.parametrize("deliver", ["autosave", "save"])
def test_a_halted_post_is_decided_like_any_draft_and_reopen_takes_it_back(site, deliver):
    site.sign_in(deliver=deliver)
    post = site.create("author", content=HALTS)
    run = night()[f"wp:{post}"]["run_id"]
    waiting = site.post(post)
    assert (waiting["content"], waiting["tags"]) == (HALTS, ["copydesk-halted"])
    with Copydesk.open() as desk:
        review = desk.review(run)
        assert review.link == f"{site.url}/wp-admin/post.php?post={post}&action=edit"
        assert (review.author, review.title) == ("author", "The pool")
        number = next(item.number for item in review.findings if item.subject.hard_fail)
    with opened_desk() as browser:
        assert browser.open(run).tree.xpath("//a[.='Open the post']/@href") == [review.link]
    assert copydesk("review", run, "--fix", f"{number}=Ana <b> & Tom", "--approve").code == 0
    mended = blocks("The pool opens at six.", "Write to Ana &lt;b&gt; &amp; Tom at the hall.")
    [delivered] = site.autosaves(post) if deliver == "autosave" else [site.post(post)]
    assert delivered["content"] == mended
    assert copydesk("review", run, "--reopen").code == 0
    assert site.post(post) == waiting and site.autosaves(post) == []
    assert copydesk("review", run, "--reject").code == 0
    assert site.post(post) == waiting | {"tags": ["copydesk-rejected"]}


def test_a_waiting_post_that_is_edited_or_deleted_cannot_be_approved(site):
    edited, deleted, kept = (site.create(content=HALTS) for _ in range(3))
    runs = night()
    site.edit(edited, content=DRAFT)
    site.call("editor", "DELETE", f"posts/{deleted}")
    assert [r["path"] for r in copydesk("queue", "--format", "json").articles] == [f"wp:{kept}"]
    for post in (edited, deleted):
        assert copydesk("review", runs[f"wp:{post}"]["run_id"], "--approve").code == 2
    assert site.post(edited)["content"] == DRAFT


@pytest.mark.parametrize("deliver", ["autosave", "save"])
def test_an_edit_in_mid_run_is_never_written_over(site, deliver):
    site.sign_in(deliver=deliver)
    post = site.create(content=DRAFT)
    with Copydesk.open() as desk:
        read = desk.read(Path(f"wp:{post}"))
        site.edit(post, content=blocks("The writer's new words."))
        result = desk.run(read)
    assert result.outcome == "error" and "changed while" in result.reasons[0].message
    assert site.post(post)["content"] == blocks("The writer's new words.")
    assert site.post(post)["tags"] == site.autosaves(post) == []


@pytest.mark.parametrize("typist", ["author", "desk"])
def test_a_post_with_a_persons_newer_autosave_is_left_alone(site, typist):
    post = site.create("author", content=DRAFT)
    typed = {"title": "The pool", "excerpt": "", "content": blocks("Still typing.")}
    site.call(typist, "POST", f"posts/{post}/autosaves", json=typed)
    assert "newer autosave" in one("run", f"wp:{post}")["reasons"][0]["message"]
    assert site.autosaves(post) == [typed] and site.post(post)["tags"] == []


def test_an_authors_account_takes_its_own_posts_and_strips_nothing(site):
    site.sign_in("author", deliver="save")
    plain, embeds = site.create("author", content=DRAFT), site.create("author", content=DRAFT)
    site.edit(embeds, content=f"{DRAFT}\n\n{EMBED}")
    others = site.create(content=DRAFT)
    results = night()
    assert results.keys() == {f"wp:{plain}", f"wp:{embeds}"}
    assert site.post(plain)["content"] == REVISED
    assert "could strip “<iframe" in results[f"wp:{embeds}"]["reasons"][0]["message"]
    assert site.post(embeds)["content"] == f"{DRAFT}\n\n{EMBED}"
    assert "refused author (403)" in copydesk("run", f"wp:{others}").err
    assert "only their own posts" in copydesk("doctor").out


def test_an_accounts_own_draft_is_not_overwritten_by_an_autosave(site):
    post = site.create("desk", content=DRAFT, status="draft")
    assert "own draft" in copydesk("run", f"wp:{post}").err
    assert (site.post(post)["content"], site.post(post)["tags"]) == (DRAFT, [])


def test_a_published_post_changes_only_when_it_is_named(site):
    post = site.create(content=DRAFT, status="publish")
    before = site.post(post)
    site.sign_in(deliver="save")
    assert night() == {}
    site.sign_in(deliver="save", statuses=["pending", "publish"])
    assert night()[f"wp:{post}"]["outcome"] == "passed" and site.post(post) == before
    site.sign_in(deliver="save")
    assert one("run", f"wp:{post}")["outcome"] == "passed"
    assert site.post(post) == before | {"content": REVISED}


def test_images_and_their_alt_text_go_through_the_gate(site):
    headers = {"Content-Disposition": 'attachment; filename="a.png"', "Content-Type": "image/png"}
    whole = next((Path(__file__).parents[2] / "articles").rglob("bridge.png")).read_bytes()
    good, cut = (
        site.call("editor", "POST", "media", content=data, headers=headers)
        for data in (whole, whole[:200])
    )
    body = f'{REVISED}<img src="{good["source_url"]}" alt="image">'
    elsewhere = '<img src="https://elsewhere.invalid/b.png" alt="The deep end at dusk">'
    post = site.create(content=body + elsewhere, featured_media=cut["id"])
    result = one("check", f"wp:{post}")
    assert {f["rule"] for f in result["findings"]} == {"corrupt-image", "vague-alt"}
    assert any("elsewhere.invalid" in line for line in result["gates"]["images"]["unchecked"])


def test_a_night_takes_each_of_250_posts_with_one_date_once(site):
    ids = site.php(
        """for ($n = 0; $n < 250; $n++) $output[] = wp_insert_post(['post_status' => 'pending',
            'post_date' => '2026-12-01 09:00:00', 'post_author' => 4, 'post_title' => "Pool $n",
            'post_content' => $n % 50 ? $input['clean'] : $input['draft']]);""",
        clean=REVISED,
        draft=DRAFT,
    )
    results = copydesk("batch", "--format", "json").articles
    assert sorted(r["path"] for r in results) == sorted(f"wp:{id}" for id in ids)
    assert {r["outcome"] for r in results} == {"passed"}
    assert [site.autosaves(id)[0]["content"] for id in ids[::50]] == [REVISED] * 5


KILLED = """
import os, signal, sys
from copydesk.files.wordpress_api import Site
from copydesk_cli.main import main

def post(self, route, fields, send=Site.post):
    if "content" in fields and sys.argv[1] == "before":
        os.kill(os.getpid(), signal.SIGKILL)
    reply = send(self, route, fields)
    if "content" in fields:
        os.kill(os.getpid(), signal.SIGKILL)
    return reply

Site.post = post
main(["batch"])
"""


@pytest.mark.parametrize("moment", ["before", "after"])
@pytest.mark.parametrize("deliver", ["autosave", "save"])
def test_a_kill_around_the_write_loses_nothing(site, deliver, moment):
    site.sign_in(deliver=deliver)
    post = site.create("author", content=DRAFT)
    assert subprocess.run([sys.executable, "-c", KILLED, moment]).returncode == -9
    assert night()[f"wp:{post}"]["outcome"] == "passed"
    if deliver == "autosave":
        assert (site.post(post)["content"], site.autosaves(post)[0]["content"]) == (DRAFT, REVISED)
    else:
        assert site.post(post)["content"] == REVISED
        [copy] = Path(f".copydesk/wordpress/{post}").glob("before-*.html")
        assert copy.read_text().endswith(DRAFT)


@pytest.mark.parametrize(
    ("user", "password", "cause"),
    [("desk", "aaaa bbbb cccc", "did not accept the password"), ("reader", None, "edit posts")],
)
def test_a_wrong_password_or_a_missing_right_is_named(site, monkeypatch, user, password, cause):
    site.sign_in(user)
    monkeypatch.setenv("WP_PASSWORD", password or site.passwords[user])
    doctor, batch = copydesk("doctor"), copydesk("batch")
    assert doctor.code == 1 and cause in doctor.out
    assert batch.code == 2 and cause in batch.out + batch.err
