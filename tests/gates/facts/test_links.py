import gzip
import shutil
import ssl
import subprocess

import pytest

from copydesk.core.cache import Cache
from copydesk.evidence.web import fetch
from copydesk.gates.facts import grade
from support.facts import article, context, verdicts
from support.web import HOST, Reply, Site, html, pdf, redirect

COST = "The bridge cost £4.2 million."
FETCH = {"fetch": True, "allow_hosts": [HOST]}


def cite(url, claim="The bridge cost £4.2 million", cache=None, **facts):
    draft = article(f"[{claim}]({url}).")
    return grade(draft, context(facts=FETCH | facts, cache=cache or Cache()))


def test_under_rules_nothing_is_fetched_unless_the_policy_says_so(site):
    draft = article(f"[{COST}]({site.url('/a')})", site.url("/b"))
    result = grade(draft, context(facts={"allow_hosts": [HOST]}))
    assert (result.status, site.seen) == ("skipped", [])
    assert [line.partition(": ")[0] for line in result.unchecked] == [site.url("/b"), "1 link"]


def test_a_linked_page_is_evidence_with_its_address_and_date(site):
    head = '<meta property="article:published_time" content="2024-03-15">'
    site.routes["/a"] = html(COST, head=head)
    (claim,) = cite(site.url("/a")).metrics["claims"]
    (evidence,) = claim["evidence"]
    shown = [evidence[key] for key in ("quote", "source", "date", "own")]
    assert shown == [COST, site.url("/a"), "2024-03-15", False]
    assert site.hits("/a")[0].headers["User-Agent"].startswith("copydesk/")


@pytest.mark.parametrize(
    "reply",
    [
        Reply(pdf(COST), headers={"Content-Type": "application/pdf"}),
        Reply(COST.encode("cp1252"), headers={"Content-Type": "text/plain; charset=windows-1252"}),
        Reply(gzip.compress(COST.encode()), headers={"Content-Encoding": "gzip"}),
        [Reply(status=429, headers={"Retry-After": "0"}), html(COST)],
        redirect("/b"),
    ],
    ids=["pdf", "legacy encoding", "compressed", "rate-limited once", "moved"],
)
def test_a_page_is_read_however_it_arrives(site, reply):
    site.routes |= {"/a": reply, "/b": html(COST)}
    assert verdicts(cite(site.url("/a"))) == ["supported"]


@pytest.mark.parametrize("status", [404, 410])
def test_a_dead_link_is_a_finding(site, status):
    site.routes["/a"] = Reply(status=status)
    result = cite(site.url("/a"))
    (finding,) = result.findings
    assert (result.status, finding.rule) == ("failed", "dead-link")
    assert finding.quote == f"[The bridge cost £4.2 million]({site.url('/a')})"


def test_an_unknown_host_is_dead_only_if_the_network_is_up(site):
    site.routes["/a"] = html(COST)
    assert cite("http://gone.invalid/").findings == []
    draft = article(f"[{COST}]({site.url('/a')})\n\n[^1]: <http://gone.invalid/>")
    assert [f.rule for f in grade(draft, context(facts=FETCH)).findings] == ["dead-link"]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply(status=403), "answered 403"),
        (Reply(status=500), "answered 500"),
        (Reply(status=429, headers={"Retry-After": "3600"}), "answered 429"),
        (Reply(COST, drip=0.1), "no answer within"),
        (Reply(hang_up=True), "connection failed"),
        (Reply("short", headers={"Content-Length": "900"}), "connection failed"),
        (Reply("not gzip", headers={"Content-Encoding": "gzip"}), "connection failed"),
        (Reply(gzip.compress(b"a" * 9000), headers={"Content-Encoding": "gzip"}), "larger than"),
        (Reply(""), "no text"),
        (Reply(b"%PDF-1.4 junk"), "PDF that cannot be read"),
        (Reply(b"GIF89a", headers={"Content-Type": "image/gif"}), "not text"),
        (redirect("/a"), "more than 5 redirects"),
        (redirect("file:///notes.md"), "not a usable"),
    ],
)
def test_a_blocked_slow_or_broken_page_is_only_unchecked(site, monkeypatch, reply, cause):
    monkeypatch.setattr(fetch, "MAX_BYTES", 5000)
    site.routes["/a"] = reply
    result = cite(site.url("/a"), timeout_seconds=1 if "within" in cause else 10)
    assert (result.status, result.findings) == ("skipped", [])
    assert cause in result.unchecked[0]


@pytest.mark.parametrize(
    ("robots", "is_read"),
    [
        (Reply("User-agent: *\nDisallow: /news"), False),
        (Reply("\ufeffUser-agent: *\nDisallow: /news"), False),
        (Reply("User-agent: *\nDisallow: /?"), True),
        (Reply("User-agent: *\nDisallow: /*.html$"), False),
        (Reply("User-agent: *\nDisallow: /\nAllow: /news/"), True),
        (Reply("User-agent: *\nAllow: /\nDisallow: /news/"), False),
        (Reply("User-agent: *\nAllow: /\n\nUser-agent: CopyDesk\nDisallow: /"), False),
        (Reply(status=403), True),
        (Reply(status=503), False),
    ],
)
def test_robots_txt_is_obeyed_as_its_rfc_says(site, robots, is_read):
    site.routes |= {"/robots.txt": robots, "/news/a.html": html(COST)}
    result = cite(site.url("/news/a.html"))
    assert len(site.hits("/news/a.html")) == is_read
    assert any("robots.txt" in line for line in result.unchecked) != is_read


def test_a_host_that_keeps_refusing_is_not_asked_again(site):
    site.routes |= dict.fromkeys(("/a", "/b"), Reply(status=429, headers={"Retry-After": "3600"}))
    result = grade(article(COST, site.url("/a"), site.url("/b")), context(facts=FETCH))
    assert sum("answered 429" in line for line in result.unchecked) == 2
    assert len(site.hits("/a") + site.hits("/b")) == 1


@pytest.mark.parametrize("stray", [b"\x92", b"\x81\xff"])
@pytest.mark.parametrize(
    ("content_type", "head"),
    [("text/html; charset=utf-8", ""), ("text/html", '<meta charset="UTF-8">')],
)
def test_a_stray_byte_does_not_spoil_a_page_declared_as_utf_8(site, stray, content_type, head):
    page = html(f"{COST}\nThat@s all.", head=head).body.encode().replace(b"@", stray)
    site.routes["/a"] = Reply(page, headers={"Content-Type": content_type})
    (claim,) = cite(site.url("/a")).metrics["claims"]
    assert (claim["verdict"], claim["evidence"][0]["quote"]) == ("supported", COST)


def test_a_linked_csv_is_a_table(site):
    table = "Item,Budget,Cost\nBridge,£2.4m,£4.2m\n"
    site.routes["/export"] = Reply(table, headers={"Content-Type": "text/csv"})
    (finding,) = cite(site.url("/export")).findings
    assert finding.evidence[0].headers == ["Item", "Budget", "Cost"]


def listing(site, claim, text, path="/a", title="A page", head="", **headers):
    site.routes[path] = page = html(text, title, head)
    page.headers |= {name.replace("_", "-"): value for name, value in headers.items()}
    return grade(article(claim, site.url(path)), context(facts=FETCH))


@pytest.mark.parametrize(
    "page", [{"Last_Modified": "Sun, 15 Mar 2015 10:00:00 GMT"}, {"path": "/2015/mill"}]
)
def test_a_page_known_to_be_old_does_not_confirm_what_is_so_now(site, page):
    now = "The mill now employs 22 people."
    assert verdicts(listing(site, now, now, **page)) == ["unsupported"]
    assert verdicts(listing(site, now, now, "/undated")) == ["supported"]


def test_a_page_is_kept_between_runs_but_a_failure_is_not(site):
    site.routes["/a"] = [Reply(status=500), html(COST)]
    cache = Cache()
    statuses = [cite(site.url("/a"), cache=cache).status for _ in range(3)]
    assert (statuses, len(site.hits("/a"))) == (["skipped", "passed", "passed"], 2)


def test_a_kept_page_expires(site):
    site.routes["/a"] = html(COST)
    cache = Cache()
    for _ in range(2):
        cite(site.url("/a"), cache=cache, cache_days=1e-9)
    assert len(site.hits("/a")) == 2


@pytest.mark.parametrize("host", ["intranet.test", "127.0.0.1"])
def test_a_private_address_is_refused_directly_and_after_a_redirect(site, host):
    site.routes |= {"/a": redirect(site.url("/private", host)), "/private": html(COST)}
    for url in (site.url("/private", host), site.url("/a")):
        assert "is not public" in cite(url).unchecked[0]
    assert {seen.headers["Host"].partition(":")[0] for seen in site.seen} == {HOST}


def test_a_host_may_be_allowed_on_one_port_only(site):
    site.routes["/a"] = html(COST)
    assert cite(site.url("/a"), allow_hosts=[f"{HOST}:1"]).status == "skipped"
    assert cite(site.url("/a"), allow_hosts=[site.url().removeprefix("http://")]).status == "passed"


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "10.1.2.3", "192.168.0.9", "169.254.1.1", "100.64.0.1", "0.0.0.0"),
        *("224.0.0.1", "::1", "fe80::1%eth0", "fd00::1", "ff02::1", "::ffff:10.1.2.3"),
        *("64:ff9b::a01:203", "2002:a01:203::", "::10.1.2.3"),
    ],
)
def test_one_private_address_among_a_hosts_answers_refuses_it(address, monkeypatch):
    public = ["93.184.215.14", "2606:2800:21f:cb07::1"]
    monkeypatch.setattr(fetch, "resolve", lambda *_: public)
    assert fetch.checked_addresses("a.test", 80, []) == public
    monkeypatch.setattr(fetch, "resolve", lambda *_: [*public, address])
    with pytest.raises(fetch.FetchFailed, match="not public"):
        fetch.checked_addresses("a.test", 80, [])


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_https_goes_to_the_checked_address_and_still_verifies_the_name(monkeypatch):
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1"
    names = f"-keyout key.pem -out cert.pem -subj /CN={HOST} -addext subjectAltName=DNS:{HOST}"
    subprocess.run(f"{request} {names}".split(), check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain("cert.pem", "key.pem")
    monkeypatch.setattr(fetch, "_trust", lambda: ssl.create_default_context(cafile="cert.pem"))
    # Only the fake resolver knows these names, so a second lookup could not find the server.
    with Site({"/a": html(COST)}, tls) as site:
        assert cite(site.url("/a")).status == "passed"
        impostor = cite(site.url("/a", "other.test"), allow_hosts=["other.test"])
    assert "CERTIFICATE_VERIFY_FAILED" in impostor.unchecked[0]
