import shutil
from pathlib import Path

import pytest

from copydesk.article import Draft
from support import word
from support.command import copydesk
from support.newsroom import set_policy

needs_vale = pytest.mark.skipif(not shutil.which("vale"), reason="Vale is not installed")
SWAP = r"""extends: substitution
message: "Use '%s' for '%s'."
level: {level}
ignorecase: true
action: {{name: replace}}
swap: {{town\s+hall: council, lorry: truck}}
"""
ARTICLES = {
    "a.md": "---\r\ntitle: Bins\r\n---\r\n# Bins\r\n\r\nThe `lorry` café 🚚 has a **big** lorry."
    " It passed the town\r\nhall at six, as a lorry does.\r\n",
    "a.html": "<html><body><article><h1>Bins</h1><p class='lorry'>The <code>lorry</code>"
    " caf&eacute; 🚚 has a <b>big</b> lorry."
    " It passed the town\nhall at six, as a lorry does.</p></article>",
    "a.docx": word.docx(
        word.p("Bins", style="Heading1"),
        word.p("The café 🚚 has a ", word.bold("big"), " lorry."),
        "It passed the town hall at six, as a lorry does.",
    ),
}


def set_up(level="warning", section="*.md", style="House"):
    Path("styles/House").mkdir(parents=True, exist_ok=True)
    Path("styles/House/Words.yml").write_text(SWAP.format(level=level))
    Path(".vale.ini").write_text(f"StylesPath = styles\n[{section}]\nBasedOnStyles = {style}\n")
    set_policy(tells={"vale": ".vale.ini"})


def check(name, content):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return copydesk("check", name, "--gates=tells", "--format=json").articles[0]


@pytest.mark.slow
@needs_vale
@pytest.mark.parametrize("section", ["*.md", "*.{md,html}", "*"])
@pytest.mark.parametrize("name", ARTICLES)
def test_alerts_become_findings_that_quote_the_source(name, section):
    set_up(section=section)
    findings = check(name, ARTICLES[name])["findings"]
    text = Draft.read(Path(name)).text
    assert [(f["rule"], " ".join(f["quote"].split())) for f in findings] == [
        ("House.Words", quote) for quote in ("lorry", "town hall", "lorry")
    ]
    assert all(text[f["start"] : f["end"]] == f["quote"] for f in findings)
    assert text[findings[0]["end"] :].startswith(".") and findings[0]["suggestion"] == "truck"
    assert text[findings[2]["end"] :].startswith(" does")


@pytest.mark.slow
@needs_vale
def test_an_error_fails_the_article_unless_it_is_in_speech_or_vale_is_off():
    set_up("error")
    assert check("a.md", "The lorry left at six.")["reasons"][0]["code"] == "house_check"
    assert check("a.md", '"The lorry left," she said.')["score"] == 1
    assert check("a.md", "<!-- vale off -->\n\nThe lorry left at six.")["findings"] == []


@pytest.mark.slow
@needs_vale
def test_sections_by_path_hold_and_a_changed_style_makes_an_article_due():
    set_up(section="articles/*.md")
    other = check("other/a.md", "The lorry left at six.")
    assert other["findings"] == [] and "no section" in other["gates"]["tells"]["unchecked"][0]
    assert len(check("articles/a.md", "The lorry left at six.")["findings"]) == 1
    assert copydesk("batch", "--format=json").articles[0]["outcome"] == "passed"
    set_up("error", section="articles/*.md")
    assert copydesk("batch", "--format=json").articles[0]["outcome"] == "halted"


@pytest.mark.slow
@needs_vale
def test_vales_own_complaint_is_passed_on():
    set_up(style="Absent")
    result = check("a.md", "The lorry left at six.")
    assert result["outcome"] == "error" and "Absent" in result["reasons"][0]["message"]


@pytest.mark.slow
@needs_vale
@pytest.mark.parametrize("section", ["*.txt", "*.{mdx,markdown}", "*"])
@pytest.mark.parametrize("name", ["a.txt", "a.markdown", "a.mdx", "a.md"])
def test_an_article_is_read_whichever_suffix_the_sections_name(name, section):
    set_up(section=section)
    findings = check(name, "Lorry drivers met. The lorry left at six.")["findings"]
    assert [(f["quote"], f["suggestion"]) for f in findings] == [
        ("Lorry", "Truck"),
        ("lorry", "truck"),
    ]


def test_a_missing_program_or_file_is_an_error(monkeypatch, tmp_path):
    set_up()
    monkeypatch.setenv("PATH", str(tmp_path))
    result = check("a.md", "The lorry left at six.")
    assert result["outcome"] == "error" and "not on PATH" in result["reasons"][0]["message"]
    assert "not on PATH" in copydesk("doctor").out
    Path(".vale.ini").unlink()
    assert ".vale.ini" in check("a.md", "The lorry left at six.")["reasons"][0]["message"]
