"""Which files a folder gives, and what is said of the rest."""

import json
import os
import threading
from pathlib import Path

import pytest

import copydesk
from support.command import copydesk as command

CLEAN = "The ferry leaves the north quay at six, and it is back before the shops open."
FAILS = "<p>As an AI language model, I cannot say when the [insert name] ferry leaves.</p>"
PAGE = f"<!doctype html><html><head>{{}}</head><body>{FAILS}</body></html>"
STUB = "---\nredirect_to: /ferries/\n---\n"


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def checked(*arguments):
    ran = command(*arguments, "--format", "json")
    passed_over = {file["path"]: file["why"] for file in json.loads(ran.out).get("passed_over", [])}
    return ran, [article["path"] for article in ran.articles], passed_over


def signed(generator):
    return PAGE.format(f'<meta content="{generator}" name=generator>')


SITES = {
    "hugo": {
        "hugo.toml": "",
        "layouts/_default/single.html": FAILS,
        "themes/ananke/exampleSite/content/a.html": FAILS,
        "static/demo/index.html": PAGE,
        "static/form.docx": "",
        "public/posts/a/index.html": PAGE,
        "docs/index.html": signed("Hugo 0.140.0"),
        "docs/posts/a/index.html": PAGE,
    },
    "jekyll": {
        "_config.yml": "",
        "_includes/footer.html": FAILS,
        "_site/2026/01/02/a.html": PAGE,
        "404.html": f"---\npermalink: /404.html\n---\n{FAILS}",
        "blog/index.html": f"---\n---\n{{% for post in site.posts %}}{FAILS}{{% endfor %}}",
    },
    "eleventy": {"eleventy.config.js": "", "src/index.html": PAGE, "_site/a/index.html": PAGE},
    "mkdocs": {"mkdocs.yml": "", "overrides/main.html": FAILS, "site/blog/a/index.html": PAGE},
    "sphinx": {"docs/conf.py": "", "docs/_build/html/a.html": PAGE, "docs/extra/a.html": PAGE},
    "docusaurus": {"docusaurus.config.ts": "", "build/blog/a.html": PAGE},
    "astro": {"astro.config.mjs": "", "dist/blog/a.html": PAGE, "src/pages/a.html": PAGE},
    "quarto": {
        "_quarto.yml": "",
        "posts/a/index.qmd": CLEAN,
        "posts/a/index.html": PAGE,
        "posts/a/index.docx": "",
        "_extensions/a/example.qmd": FAILS,
    },
    "no settings": {
        "a.html": signed("Docutils 0.21") + " " * 2_100_000,
        "b.html": f"<?php include 'top.php' ?>{FAILS}",
        "c.html": f"<h1>{{{{ title }}}}</h1>{FAILS}",
        "d.html": PAGE.format('<meta http-equiv="refresh" content="0; url=/a">'),
        "e.html": '<body><div id="root"></div><script src="a.js"></script>',
        "f/index.html": "",
    },
}


@pytest.mark.parametrize("site", SITES)
def test_a_sites_templates_and_built_pages_are_named_and_not_checked(site):
    write({"content/a.md": CLEAN, **SITES[site]})
    ran, articles, passed_over = checked("check", ".")
    assert ran.code == 0 and set(articles) <= {"content/a.md", "posts/a/index.qmd"}
    machinery = {name for name in SITES[site] if name.endswith((".html", ".docx", "example.qmd"))}
    assert set(passed_over) == machinery
    assert all(name in ran.err for name in machinery)


def test_a_folder_takes_html_and_quarto_articles_in_a_site_or_out_of_one():
    articles = {
        "a.HTM": PAGE.format('<meta name="generator" content="pandoc">'),
        "b.qmd": CLEAN,
        "c.html": f"<p>{CLEAN}</p><pre>{{% for a in b %}}</pre>",
        "web/_posts/d.html": f"---\n---\n<p>{CLEAN} {{{{ site.url }}}}</p>",
        "web/content/e.html": f"<p>{CLEAN}</p>{{{{< figure >}}}}",
    }
    write({"web/_config.yml": "", **articles})
    assert checked("check", ".")[1:] == (list(articles), {})


def test_the_policy_and_the_command_line_can_say_otherwise():
    write({"hugo.toml": "", "public/a.html": PAGE, "pages/b/c.html": PAGE, "old/d.md": CLEAN})
    assert (
        checked("check", "public")[1] == checked("check", "public/a.html")[1] == ["public/a.html"]
    )
    write({"policy.yaml": "articles: {include: ['pages/**/*.html'], exclude: [old/]}"})
    passed_over = {"old/d.md": "excluded", "public/a.html": "built page"}
    assert checked("check", ".")[1:] == (["pages/b/c.html"], passed_over)


def test_the_hook_passes_over_what_a_folder_would():
    sourced = f"---\nsources: [notes.html]\n---\n{CLEAN}"
    write({"_layouts/a.html": FAILS, "b.html": FAILS, "c.md": sourced, "notes.html": FAILS})
    ran, articles, _ = checked("check", "--only-articles", "_layouts/a.html", "notes.html")
    assert (ran.code, articles) == (0, [])
    assert checked("check", "--only-articles", "_layouts/a.html", "b.html")[1] == ["b.html"]


@pytest.mark.parametrize("verb", ["check", "run", "batch"])
def test_stubs_locks_pipes_and_other_formats_are_named_and_wait_for_nobody(verb):
    write(
        {"a/a.md": CLEAN, "a/b.md": STUB, "a/c.md": "{{< list >}}", "a/d.odt": "", "a/~$e.docx": ""}
    )
    os.mkfifo("a/f.md")
    ran, articles, passed_over = checked(verb, "a")
    assert (ran.code, articles) == (0, ["a/a.md"])
    assert passed_over == {
        "a/b.md": "no prose",
        "a/c.md": "no prose",
        "a/d.odt": "other format",
        "a/f.md": "not a file",
        "a/~$e.docx": "lock file",
    }
    assert all(name in ran.err for name in passed_over)
    assert command("queue", "--format", "json").articles == []


def test_a_named_stub_waits_for_nobody_either():
    write({"a.md": STUB})
    ran = command("run", "a.md")
    assert ran.code == 0 and "no prose: a.md" in ran.err
    for result in (copydesk.revise("a.md"), copydesk.check("a.md")):
        assert (result.outcome, result.score, result.reasons) == ("skipped", None, [])
        assert "has no prose" in result.notes[0]
    assert command("queue", "--format", "json").articles == []


@pytest.mark.parametrize("verb", ["check", "run"])
def test_a_script_gets_a_result_for_each_file_that_it_names(verb):
    write({"a.md": STUB, "b.md": CLEAN, "c.html": "<script>go()</script>"})
    ran = command(verb, "a.md", "b.md", "c.html", "--format", "json")
    outcomes = [(article["path"], article["outcome"]) for article in ran.articles]
    assert outcomes == [("a.md", "skipped"), ("b.md", "passed"), ("c.html", "skipped")]
    assert ran.code == 0


def test_a_named_pipe_is_read_if_something_writes_to_it_and_does_not_hang_if_not(monkeypatch):
    os.mkfifo("a.md")
    writer = threading.Thread(target=Path("a.md").write_text, args=[CLEAN])
    writer.start()
    assert command("check", "a.md").code == 0
    writer.join()
    monkeypatch.setattr("copydesk.article.source._PIPE_SECONDS", 0)
    ran = command("check", "a.md")
    assert ran.code == 2 and "a.md: is empty" in ran.err
