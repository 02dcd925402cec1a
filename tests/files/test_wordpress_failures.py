"""What stands in WordPress's place when a site is down, guarded or wrongly set up."""

from pathlib import Path

import pytest
import yaml

from support.command import copydesk
from support.web import Reply, Site, html, redirect

PASSWORD = "abcd EFGH 1234 ijkl"
ECHO = Reply(f'{{"message": "Bad {PASSWORD}"}}', 403)


def use(url, monkeypatch, **settings):
    monkeypatch.setenv("WP_PASSWORD", PASSWORD)
    wordpress = {"url": url, "user": "desk", "password_env": "WP_PASSWORD", **settings}
    Path("policy.yaml").write_text(yaml.safe_dump({"wordpress": wordpress}))


def address(site, path="/"):
    return site.url(path).replace("news.test", "127.0.0.1")


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (html("Please log in"), "in place of JSON"),
        (Reply("<h1>Blocked</h1>", 403), "page (403) in place of JSON"),
        (Reply('"ok"'), "in place of JSON"),
        (Reply(status=429, headers={"Retry-After": "0"}), "limiting requests (429)"),
        (Reply("Error establishing a database connection", 500), "down or failing (500)"),
        (Reply(hang_up=True), "cannot be reached"),
        (ECHO, "refused desk (403): Bad [password]"),
    ],
)
def test_each_failure_gets_one_line_and_the_doctor_finds_it(reply, cause, monkeypatch):
    with Site({"/": reply}) as site:
        use(address(site), monkeypatch)
        ran, doctor = copydesk("run", "wp:1"), copydesk("doctor")
    assert ran.code == 2 and cause in ran.err and ran.err.count("\n") == 1
    assert doctor.code == 1 and cause in doctor.out
    stored = b"".join(f.read_bytes() for f in Path().rglob("*") if f.is_file())
    assert PASSWORD not in ran.out + ran.err + doctor.out and PASSWORD.encode() not in stored


def test_a_redirect_is_not_followed(monkeypatch):
    with Site({"/": html("Hello")}) as other, Site({"/": redirect(address(other))}) as site:
        use(address(site), monkeypatch)
        assert "redirects to" in copydesk("check", "wp:1").err
    assert other.seen == []


def test_an_outage_stops_no_file_from_being_run(monkeypatch):
    Path("articles").mkdir()
    Path("articles/a.md").write_text("The pool opens at six.\n")
    with Site({"/": Reply(status=503)}) as site:
        use(address(site), monkeypatch)
        ran = copydesk("batch")
    assert ran.code == 2 and "down or failing" in ran.out + ran.err
    assert Path("revised/articles/a.md").exists()


@pytest.mark.parametrize(
    ("article", "settings", "cause"),
    [
        ("wp:1", {"url": "http://news.invalid"}, "unencrypted"),
        ("wp:1", {"url": "https://desk:secret@news.invalid"}, "address alone"),
        ("wp:1", {"password_env": PASSWORD}, "name of an environment variable"),
        ("wp:1", {"password_env": "UNSET"}, "set UNSET"),
        ("https://other.invalid/wp-admin/post.php?post=1&action=edit", {}, "another site"),
    ],
)
def test_a_mistake_in_the_set_up_is_refused_before_any_request(
    article, settings, cause, monkeypatch
):
    use(settings.pop("url", "https://news.invalid"), monkeypatch, **settings)
    ran = copydesk("check", article)
    assert ran.code == 2 and cause in ran.err
    assert "secret" not in ran.err and PASSWORD not in ran.err


def test_a_post_needs_a_site_in_the_policy():
    assert "under `wordpress`" in copydesk("check", "wp:1").err
