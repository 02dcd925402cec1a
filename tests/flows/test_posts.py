"""A workspace whose articles are in WordPress, served beside another on one Prefect server."""

from pathlib import Path

import pytest

from support.newsroom import HALTS, PASSES, set_policy
from support.prefect_server import Serving
from support.wordpress import wordpress_site

pytestmark = pytest.mark.slow


def test_a_night_takes_the_pending_posts_and_a_halted_one_waits_with_a_link(
    _shared_server, tmp_path
):
    host = _shared_server
    own = host.get("/deployments/name/review/review")
    with wordpress_site() as site:
        set_policy(wordpress={"url": site.url, "user": "desk", "password_env": "WP_PASSWORD"})
        good, stuck = (site.create(content=f"<p>{text}</p>") for text in (PASSES, HALTS))
        site.create(content=f"<p>{HALTS}</p>", status="draft")
        link = f"({site.url}/wp-admin/post.php?post={stuck}&action=edit)"
        env = {"PREFECT_API_URL": f"{host.url}/api", "WP_PASSWORD": site.passwords["desk"]}
        with Serving(tmp_path, host.port, **env) as guest:
            tag = Path(".copydesk/prefect/identity").read_text()
            night = guest.reaches(guest.start_run("nightly", f"-{tag}"), "Completed", "Failed")
            assert night["state"]["message"].startswith("2 articles: 1 passed, 1 halted")
            assert "passed, in WordPress" in guest.page_of(night)
            assert "Cyclists leave the boat" in site.autosaves(good)[0]["content"]

            review = guest.review_of(f"wp:{stuck}")
            for words in (guest.page_of(night), guest.page_of(review), guest.form_of(review)[1]):
                assert link in words
            assert review["deployment_id"] != own["id"] and site.autosaves(stuck) == []
            guest.resume(review, decision="approve")
            assert "as an autosave" in guest.reaches(review, "Approved")["state"]["message"]
            assert "Cyclists leave the boat" in site.autosaves(stuck)[0]["content"]

    assert not Path(".copydesk/prefect/prefect.db").exists()
    assert not (guest.home / ".prefect").exists()
    after = host.get("/deployments/name/review/review")
    assert (after["tags"], after["paused"]) == (own["tags"], False)
