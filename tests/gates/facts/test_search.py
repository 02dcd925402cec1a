import json
from datetime import date
from pathlib import Path

import pytest

import copydesk
from copydesk.core.cache import Cache
from copydesk.evidence.web import fetch
from copydesk.gates.facts import grade
from copydesk.gates.facts.verdict import SearchOutage
from support.facts import against_notes, article, context, verdicts
from support.web import HOST, Reply, as_json, html, redirect

COST = "The Wren Bridge cost £4.2 million."
WRONG = "The Wren Bridge cost £2.4 million."
STORY = (
    f"{COST} People came from all along the valley to walk over it, and most of them walked"
    " straight back again, there being nothing much on the other side but a field and some sheep."
)
BROKEN = [
    (Reply(status=500), "answered 500"),
    (Reply(status=429, headers={"Retry-After": "0"}), "answered 429"),
    (Reply("{}" * 20, drip=0.1), "no answer within"),
    (Reply("<html>"), "not the JSON"),
    (Reply(hang_up=True), "connection failed"),
]


def settings(site, search, **more):
    return {
        "search": search,
        "search_url": site.url(host="search.test"),
        "allow_hosts": [HOST],
    } | more


def searched(site, search, body=COST, front="", cache=None, **more):
    facts = settings(site, search, **more)
    return grade(article(body, front=front), context(facts=facts, cache=cache or Cache()))


def hits(*urls, content=""):
    return as_json(
        {"results": [{"url": url, "title": "A hit", "content": content} for url in urls]}
    )


def wiki(pages, titles=None):
    def answer(query):
        if "titles" in query:
            title = query["titles"]
            page = {
                "title": title,
                "fullurl": f"https://wiki.test/{title}",
                "extract": pages[title],
            }
            page["touched"] = f"{date.today()}T00:00:00Z"
            if "revisions" in query["prop"] and "timestamp" in query["rvprop"]:
                page["revisions"] = [{"timestamp": "2025-01-02T03:04:05Z"}]
            return as_json({"query": {"pages": [page]}})
        found, more = titles(query) if titles else (list(pages), {})
        return as_json({"query": {"search": [{"title": title} for title in found]}, **more})

    return answer


def test_searxng_results_are_read_and_the_query_leaves_out_the_figure(site):
    site.routes |= {"/search": hits(site.url("/a")), "/a": html(COST)}
    (finding,) = searched(site, "searxng", WRONG).findings
    assert (finding.probably_wrong, finding.needs_person) == (True, "unverified_claim")
    assert site.hits("/search")[0].query == {
        "q": "Wren Bridge cost",
        "pageno": "1",
        "format": "json",
    }


def test_a_snippet_stands_in_for_a_page_that_may_not_be_read(site):
    site.routes["/search"] = hits(site.url("/private", "search.test"), content=COST)
    assert verdicts(searched(site, "searxng")) == ["supported"]
    assert site.hits("/private") == []


def test_searxng_is_paged_up_to_the_cap(site):
    site.routes["/search"] = lambda query: hits(site.url(f"/{query['pageno']}"))
    site.routes["/3"] = html(COST)
    assert verdicts(searched(site, "searxng")) == ["unsupported"]
    assert verdicts(searched(site, "searxng", max_searches=3)) == ["supported"]


@pytest.mark.parametrize("search", ["searxng", "wikipedia"])
def test_finding_nothing_is_unsupported_and_no_error(site, search):
    site.routes |= {"/search": hits(), "/w/api.php": wiki({})}
    result = searched(site, search)
    assert (result.status, result.findings[0].needs_person) == ("failed", "unverified_claim")
    assert "do not address" in result.findings[0].why


@pytest.mark.parametrize("search", ["searxng", "wikipedia"])
@pytest.mark.parametrize(("reply", "cause"), BROKEN)
def test_an_outage_is_an_error_and_never_a_verdict(site, search, reply, cause):
    site.routes |= {"/search": reply, "/w/api.php": reply}
    with pytest.raises(SearchOutage, match=cause):
        searched(site, search, timeout_seconds=0.4 if "within" in cause else 10)


@pytest.mark.parametrize("command", [copydesk.check, copydesk.revise])
def test_an_outage_makes_the_article_an_error_and_is_its_reason(site, command):
    site.routes["/search"] = Reply(status=500)
    Path("policy.yaml").write_text(json.dumps({"facts": settings(site, "searxng")}))
    Path("article.md").write_text(COST, encoding="utf-8")
    result = command("article.md")
    assert (result.outcome, result.gates["facts"].status) == ("error", "error")
    assert [(r.code, "answered 500" in r.message) for r in result.reasons] == [("gate_error", True)]


@pytest.mark.parametrize(
    ("search", "reply", "cause"),
    [
        ("searxng", Reply(status=403), "search.formats"),
        ("searxng", Reply(status=429), "four JSON queries an hour.*pass_ip"),
        ("wikipedia", Reply(status=429, headers={"Retry-After": "600"}), "set facts.contact"),
        ("searxng", as_json({"results": [], "unresponsive_engines": [["a", "b"]]}), "not respond"),
        ("wikipedia", as_json({"error": {"info": "Search is too busy"}}), "too busy"),
    ],
)
def test_a_services_own_way_of_failing_is_explained(site, search, reply, cause):
    site.routes |= {"/search": reply, "/w/api.php": reply}
    with pytest.raises(SearchOutage, match=cause):
        searched(site, search)


def test_results_are_kept_and_an_outage_is_not(site):
    site.routes |= {"/search": [Reply(status=500), hits(site.url("/a"))], "/a": html(COST)}
    cache = Cache()
    with pytest.raises(SearchOutage):
        searched(site, "searxng", cache=cache)
    assert searched(site, "searxng", cache=cache).status == "passed"
    site.seen.clear()
    assert searched(site, "searxng", cache=cache).status == "passed"
    assert site.seen == []


def test_a_claim_that_the_articles_sources_settle_is_not_searched_for(site):
    assert against_notes(COST, COST, settings(site, "searxng")).status == "passed"
    assert site.seen == []


@pytest.mark.parametrize(
    ("page", "front", "policy"),
    [
        (STORY, "", {}),
        (COST, "canonical_url: https://www.news.test/a/\n", {}),
        (COST, "title: A bridge to nowhere\n", {}),
        (COST, "", {"ignore_hosts": [HOST]}),
    ],
    ids=["by its text", "by its address", "by its title", "by its site"],
)
def test_the_articles_own_published_copy_is_not_evidence(site, page, front, policy):
    site.routes |= {"/search": hits(site.url("/a")), "/a": html(page, "A bridge to nowhere")}
    assert "supported" not in verdicts(searched(site, "searxng", STORY, front, **policy))
    assert verdicts(searched(site, "searxng", COST)) == ["supported"]


def test_the_own_copy_is_known_behind_a_redirect(site):
    site.routes |= {"/search": hits(site.url("/s")), "/s": redirect("/a"), "/a": html(COST)}
    front = f"url: {site.url('/a')}\n"
    assert verdicts(searched(site, "searxng", COST, front)) == ["unsupported"]
    linked = article(COST, site.url("/s"), front=front)
    facts = {"fetch": True, "allow_hosts": [HOST]}
    assert grade(linked, context(facts=facts)).status == "skipped"


def test_the_own_copy_is_known_when_the_sites_name_opens_its_title(site):
    site.routes |= {"/search": hits(site.url("/a")), "/a": html(COST, "News: A bridge to nowhere")}
    result = searched(site, "searxng", STORY, "title: A bridge to nowhere\n")
    assert "supported" not in verdicts(result)


def test_copies_do_not_crowd_out_the_evidence(site):
    site.routes |= {f"/{n}": html(STORY) for n in "abc"} | {"/d": html(WRONG)}
    site.routes["/search"] = hits(*(site.url(f"/{n}") for n in "abcd"))
    assert searched(site, "searxng", STORY).findings[0].suggestion == "£2.4 million"


@pytest.mark.parametrize(
    ("snippet", "verdict"),
    [
        ("The Wren Bridge cost £4 ...", "unsupported"),
        ("The Wren Bridge cost £4.2 mil…", "unsupported"),
        (f"{COST} ... It opened in ...", "supported"),
    ],
)
def test_a_figure_that_a_snippet_cuts_short_is_not_evidence(site, snippet, verdict):
    site.routes |= {"/search": hits(site.url("/a"), content=snippet), "/a": Reply(status=403)}
    assert verdicts(searched(site, "searxng")) == [verdict]


def test_wikipedia_gives_the_pages_address_and_date(site):
    site.routes["/w/api.php"] = [
        Reply(status=429, headers={"Retry-After": "0"}),
        wiki({"Wren": f"A bridge.\n\n== Cost ==\n{COST}"}),
    ]
    (claim,) = searched(site, "wikipedia").metrics["claims"]
    (evidence,) = claim["evidence"]
    shown = [evidence[key] for key in ("quote", "source", "date", "own")]
    assert shown == [COST, "https://wiki.test/Wren", "2025-01-02", False]


@pytest.mark.parametrize(
    "titles",
    [
        lambda q: (["Wren"], {}) if "sroffset" in q else (["Stub"], {"continue": {"sroffset": 1}}),
        lambda q: (["Wren"] if q["srsearch"] == "Wren Bridge" else [], {}),
    ],
    ids=["the next page", "the names alone"],
)
def test_wikipedia_tries_again_when_the_first_reply_is_not_enough(site, titles):
    site.routes["/w/api.php"] = wiki({"Stub": "", "Wren": COST}, titles)
    assert verdicts(searched(site, "wikipedia")) == ["supported"]


def test_a_request_passes_the_header_checks_of_searxngs_limiter(site):
    def limiter(query):
        headers = site.seen[-1].headers
        is_let_in = (
            "text/html" in headers.get("Accept", "")
            and "gzip" in headers.get("Accept-Encoding", "")
            and headers.get("Accept-Language")
            and headers.get("Connection") != "close"
        )
        return hits("https://gone.invalid/", content=COST) if is_let_in else Reply(status=429)

    site.routes["/search"] = limiter
    assert verdicts(searched(site, "searxng")) == ["supported"]


def test_a_page_without_a_date_takes_the_one_that_searxng_gives(site):
    hit = {"url": site.url("/a"), "publishedDate": "2015-03-01T00:00:00"}
    site.routes |= {"/search": as_json({"results": [hit]}), "/a": html(COST)}
    (claim,) = searched(site, "searxng").metrics["claims"]
    assert claim["evidence"][0]["date"] == "2015-03-01"


@pytest.mark.parametrize(("contact", "expected"), [("", [39, 18]), ("desk@news.test", [])])
def test_wikimedias_waits_are_kept_and_a_contact_spares_them(site, monkeypatch, contact, expected):
    waits, asked = [], [39, 18]
    monkeypatch.setattr(fetch, "sleep", waits.append)

    def limiter(query):
        if asked and "(desk@news.test)" not in site.seen[-1].headers["User-Agent"]:
            return Reply(status=429, headers={"Retry-After": asked.pop(0)})
        return wiki({"Wren": COST})(query)

    site.routes["/w/api.php"] = limiter
    assert verdicts(searched(site, "wikipedia", contact=contact)) == ["supported"]
    assert waits == expected


@pytest.mark.parametrize("contact", ["the desk", "a@b.test\r\nCookie: x", "é@b.test"])
def test_a_contact_that_is_no_address_is_refused(contact):
    with pytest.raises(ValueError, match="one email or web address"):
        context(facts={"contact": contact})
