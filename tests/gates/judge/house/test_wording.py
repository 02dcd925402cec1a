import pytest

PLAIN = "The hall opens on Saturday, and the roof no longer leaks.\n"


@pytest.mark.parametrize(
    ("statement", "text", "quote"),
    [
        ("guaranteed returns", "It has Guaranteed RETURNS.", "Guaranteed RETURNS"),
        ("guaranteed returns", "It has guaranteed\r\nreturns.", "guaranteed\r\nreturns"),
        ("guaranteed returns", "It has guaranteed\u00a0returns.", "guaranteed\u00a0returns"),
        ("no risk at all", "It has no **risk** at all.", "no **risk** at all"),
        (
            "no risk at all",
            "It has no [risk](http://a.test) at all.",
            "no [risk](http://a.test) at all",
        ),
        ("you can't lose", "So you can’t lose.", "you can’t lose"),
        ("you can’t lose.", "So you can't lose, it says.", "you can't lose"),
        ("risk-free", "It is risk free.", "risk free"),
        ("café crème", "Try the cafe\u0301 cre\u0300me.", "cafe\u0301 cre\u0300me"),
        ("100% safe", "It is 100% safe.", "100% safe"),
        ("C++ (beta)", "We use C++ (beta) here.", "C++ (beta)"),
        ("Acme", "It is Acme’s fault.", "Acme"),
        ("a miracle cure", "# A Miracle Cure\n\nIt is not.", "A Miracle Cure"),
        ("https://rival.test", "See https://rival.test/ for more.", "https://rival.test/"),
        ("保证收益", "本基金保证收益稳定。", "保证收益"),
    ],
)
def test_a_forbidden_statement_is_found_however_it_is_written(grade, statement, text, quote):
    result = grade(text, forbidden=[statement])

    (finding,) = [finding for finding in result.findings if finding.hard_fail]
    assert (finding.hard_fail, finding.quote) == ("forbidden_statement", quote)
    assert text[finding.start : finding.end] == quote
    assert result.status == "failed"


@pytest.mark.parametrize(
    ("statement", "text"),
    [
        ("cure", "The lock is secure."),
        ("you can", "Here you can't park."),
        ("2 million", "It cost 4.2 million."),
        ("guaranteed returns", "Nothing is guaranteed. Returns vary."),
        ("guaranteed returns", "- Nothing is guaranteed\n- Returns vary"),
        ("guaranteed returns", "Set `guaranteed returns` to false."),
        ("guaranteed returns", "Run it.\n\n```\nguaranteed returns\n```\n"),
        ("guaranteed returns", "See https://a.test/guaranteed-returns for the ruling."),
    ],
)
def test_a_lookalike_or_code_is_not_a_forbidden_statement(broken, statement, text):
    assert broken(text, forbidden=[statement]) == []


def test_every_occurrence_is_quoted_once(broken):
    text = "It is a sure bet. We said it is a sure bet."

    assert [q for _, q in broken(text, forbidden=["sure bet", "a sure bet"])] == ["a sure bet"] * 2


def test_a_missing_key_fact_lowers_the_score(grade):
    scores = [
        grade(PLAIN, key_facts=facts).score
        for facts in (["the HALL", "roof"], ["the hall", "Ada Voss"], ["1902", "Ada Voss"])
    ]

    assert scores == [1, 0.975, 0.95]


@pytest.mark.parametrize("bar", [0.5, 0.9, 0.99, 1])
@pytest.mark.parametrize("missing", [1, 7, 200])
def test_key_facts_alone_never_fail_an_article(grade, bar, missing):
    facts = [f"name{number}" for number in range(missing)]

    result = grade(PLAIN, key_facts=facts, policy={"judge": {"pass": bar}})

    assert result.status == "passed"
    assert len(result.findings) == missing
    assert result.score == pytest.approx(1 - sum(f.points for f in result.findings) / 100)


def test_key_facts_can_tip_a_flawed_article_under_the_bar(grade):
    text = PLAIN + "\n## Tickets\n\n## Parking\n\n## Times\n\nIt opens at noon.\n"

    assert grade(text).status == "passed"
    result = grade(text, key_facts=["Ada Voss"])
    assert (result.status, result.metrics["score"]) == ("failed", result.score)
    assert result.detail.startswith(f"{result.score:.2f} against")


@pytest.mark.parametrize(
    ("text", "quote", "line"),
    [
        ("---\ntitle: A Sure Bet\n---\n", "Sure Bet", 2),
        (
            "---\r\nslug: sure-bet\r\ndescription: >\r\n  A sure\r\n  bet.\r\n---\r\n",
            "sure\r\n  bet",
            4,
        ),
        ('+++\ntitle = "Hall"\n[cover]\nalt = "A sure bet"\n+++\n', "sure bet", 4),
        (
            "---\ntitle: Hall\nseo:\n  title: sure bet\nchecks: {forbidden: [sure bet]}\n---\n",
            "sure bet",
            4,
        ),
        ('---\ntitle: "A sure\\u0020bet"\n---\n', "sure\\u0020bet", 2),
        ("![A *sure* bet](sure-bet.png)\n\n", "sure* bet", 1),
        ('<img src="sure-bet.png"\n  alt="A sure bet">\n\n', "sure bet", 2),
        ('{{< figure src="a.png" caption="A sure bet" >}}\n\n', "sure bet", 1),
        ('A <abbr title="sure bet">SB</abbr>.\n\n', "sure bet", 1),
    ],
)
def test_a_forbidden_statement_outside_the_body_is_found(grade, text, quote, line):
    result = grade(text + PLAIN, forbidden=["sure bet"])

    (finding,) = [finding for finding in result.findings if finding.hard_fail]
    assert (finding.quote, finding.line) == (quote, line)
    assert (result.status, result.metrics["score"]) == ("failed", 0)


@pytest.mark.parametrize(
    "text",
    [
        "---\nslug: sure-bet\nnote: never say sure bet\n---\n",
        "![The hall](sure-bet.png)\n\n",
        '```\n<img alt="A sure bet">\n```\n\n',
        "<!-- copydesk off -->\n![A sure bet](a.png)\n<!-- copydesk on -->\n\n",
    ],
)
def test_what_readers_do_not_see_or_the_writer_turned_off_is_not_searched(broken, text):
    assert broken(text + PLAIN, forbidden=["sure bet"]) == []


@pytest.mark.parametrize("text", ['"It cures colds," she said.', "She said:\n\n> It cures colds."])
def test_a_forbidden_statement_in_speech_goes_to_a_person_and_keeps_the_score(grade, text):
    result = grade(text, forbidden=["cures colds"])
    [finding] = result.findings
    assert (finding.hard_fail, finding.needs_person) == (None, "house_check")
    assert (result.status, result.metrics["score"]) == ("failed", 1)
