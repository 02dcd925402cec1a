import gzip
import shutil
import ssl
import subprocess

import pytest

from copydesk.core.cache import MemoryCache
from copydesk.evidence.web import fetch, guard
from copydesk.gates.facts import grade
from support.facts import article, context, verdicts
from support.web import HOST, Reply, Site, html, pdf, redirect

COST = "The bridge cost £4.2 million."
FETCH = {"fetch": True, "allow_hosts": [HOST]}


def cite(url, claim="The bridge cost £4.2 million", cache=None, **facts):
    draft = article(f"[{claim}]({url}).")
    return grade(draft, context(facts=FETCH | facts, cache=cache or MemoryCache()))


def test_under_rules_nothing_is_fetched_unless_the_policy_says_so(site):
    draft = article(f"[{COST}]({site.url('/a')})", site.url("/b"))
    result = grade(draft, context(facts={"allow_hosts": [HOST]}))
    assert (result.status, site.seen) == ("skipped", [])
    assert [line.partition(": ")[0] for line in result.unchecked] == [site.url("/b"), "1 link"]


def test_a_linked_page_is_evidence_with_its_address_and_date(site):
    head = '<meta property="article:published_time" content="2024-03-15">'
    site.routes["/a"] = html(COST, head=head)
    (claim,) = cite(site.url("/a")).metrics["claims"]
    assert claim["evidence"] == [
        {"quote": COST, "source": site.url("/a"), "date": "2024-03-15", "own": False}
    ]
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


def test_only_a_listed_page_may_correct_a_figure(site):
    site.routes["/a"] = html(COST)
    (linked,) = cite(site.url("/a"), "The bridge cost £2.4 million").findings
    assert (linked.replacement, linked.needs_person) == (None, "hard_fail")
    assert "£4.2 million" in linked.fix
    draft = article("The bridge cost £2.4 million.", site.url("/a"))
    (listed,) = grade(draft, context(facts=FETCH)).findings
    assert (listed.replacement, listed.needs_person) == ("£4.2 million", None)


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
    draft = article(f"[{COST}]({site.url('/a')}) See <http://gone.invalid/>.")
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


def test_robots_txt_is_obeyed(site):
    site.routes |= {"/robots.txt": Reply("User-agent: *\nDisallow: /a"), "/a": html(COST)}
    assert "robots.txt" in cite(site.url("/a")).unchecked[0]
    assert site.hits("/a") == []


def test_a_page_is_kept_between_runs_but_a_failure_is_not(site):
    site.routes["/a"] = [Reply(status=500), html(COST)]
    cache = MemoryCache()
    statuses = [cite(site.url("/a"), cache=cache).status for _ in range(3)]
    assert (statuses, len(site.hits("/a"))) == (["skipped", "passed", "passed"], 2)


def test_a_kept_page_expires(site):
    site.routes["/a"] = html(COST)
    cache = MemoryCache()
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
def test_one_private_address_among_a_hosts_answers_refuses_it(address):
    public = ["93.184.215.14", "2606:2800:21f:cb07::1"]
    assert guard.checked_addresses("a.test", 80, [], lambda *_: public) == public
    with pytest.raises(guard.FetchFailed, match="not public"):
        guard.checked_addresses("a.test", 80, [], lambda *_: [*public, address])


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
