"""Edits land among HTML's tags and entities, and nothing else moves."""

import cProfile
import html
import re
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import copydesk
from copydesk.article import Draft
from copydesk.article.rewrite import rewrite
from copydesk.fixer import Attempts, fitted, repair
from copydesk.policy.workspace import Workspace
from copydesk.scoring.gate import Context
from support.command import copydesk as command
from support.scripted import ScriptedModels
from support.shared import SHARED, needs_shared


def page(source):
    return Draft(source, Path("a.html"))


def place_of(draft, words):
    start = draft.prose.text.index(words)
    return start, start + len(words)


def applied(source, change):
    return change and source[: change.start] + change.text + source[change.end :]


def block(words):
    return f"<!-- wp:paragraph -->\n<p>{words}</p>\n<!-- /wp:paragraph -->\n\n"


@pytest.mark.parametrize(
    ("source", "words", "wording", "expected"),
    [
        ("<p>It&#8217;s so that we go.</p>", "It's so that", "", "<p>We go.</p>"),
        ("<p>Go. In short, &eacute;lan wins.</p>", "In short", "", "<p>Go. &Eacute;lan wins.</p>"),
        ("<p>So that <a href=a>we</a> go.</p>", "So that", "", "<p><a href=a>We</a> go.</p>"),
        (
            "<p>It is an&nbsp;<b>odd</b> shop.</p>",
            "odd",
            "new",
            "<p>It is a&nbsp;<b>new</b> shop.</p>",
        ),
        ("We <b>delve</b> into it.", "delve into", "look into", "We <b>look</b> into it."),
        ("We delve <a href=a>into it</a>.", "delve into", "see", "We see <a href=a>it</a>."),
        ("<i>We go really</i> far.", "really", "", "<i>We go</i> far."),
        ("We delve\r\n  into it.", "delve into", "look at", "We look\r\n  at it."),
        ("A tes&shy;tament to us.", "testament", "tribute", "A tribute to us."),
        ("It&rsquo;s so. It is not.", "is not", "isn't", "It&rsquo;s so. It isn&rsquo;t."),
        ("Ask the lab.", "the lab", "R&D <now>", "Ask R&amp;D &lt;now&gt;."),
        ("<p>Go <span>very </span><span>far.</span>", "very", "", "<p>Go <span>far.</span>"),
        ("<p>A.</p><p><span>Cut.</span><br></p><p>B.</p>", "Cut.", "", "<p>A.</p><p>B.</p>"),
        ("<div>\n  <p>A.</p>\n  <p>Cut.</p>\n</div>", "Cut.", "", "<div>\n  <p>A.</p>\n</div>"),
        ("<p>A.<p>Cut.<p>B.", "Cut.", "", "<p>A.<p>B."),
        ("A.\n\nCut.\n\nB.", "Cut.", "", "A.\n\nB."),
        ("A.\n<p>Cut.</p>\nB.", "Cut.", "", "A.\n\nB."),
        (block("A.") + block("Cut.") + block("B."), "Cut.", "", block("A.") + block("B.")),
        (f"<div>{block('Cut.')}</div><p>B.</p>", "Cut.", "", "<p>B.</p>"),
        ("It is a <em>testament</em> to us.", "is a testament to", "shows", None),
        ("We delve<br>into it.", "delve into", "see", None),
    ],
)
def test_a_rules_wording_is_spliced_in(source, words, wording, expected):
    draft = page(source)
    assert applied(source, rewrite(draft, *place_of(draft, words), wording)) == expected


def answered(source, words, answer):
    """What the fixer makes of a model's answer, and what the model was asked."""
    draft = page(source)
    span = draft.prose.to_source(*place_of(draft, words))
    finding = draft.finding(*span, gate="judge", rule="deduction", category="x", why="", fix="")
    check = {"id": 1, "keeps_meaning": True, "reads_well": True}
    models = ScriptedModels(
        lambda _: {"replacements": [{"id": 1, "text": answer}], "checks": [check]}
    )
    done = repair(draft, [finding], Attempts(), Context(Workspace.find(), models))
    return done, models.asked[0].text


SENTENCE = '<p>The caf&eacute; is <a href="/a?b&amp;c">the town&rsquo;s</a> <em>true</em> gem.</p>'


@pytest.mark.parametrize(
    "answer",
    [
        "is the town’s true heart",
        "is the town's true heart",
        "is [the town’s](/a?b&c) *true* heart",
        'is <a href="/a?b&amp;c">the town&rsquo;s</a> <em>true</em> heart',
    ],
)
def test_a_model_reads_words_and_may_answer_in_them(answer):
    done, asked = answered(SENTENCE, "is the town's true gem", answer)
    assert done.candidate.text == SENTENCE.replace("gem", "heart")
    assert '"quote": "is the town’s true gem"' in asked and '"before": "The café "' in asked
    assert "&rsquo;" not in asked and "<em>" not in asked


def test_a_models_text_stays_text():
    done, _ = answered("<p>It is a gem.</p>", "a gem", "cheap & <script>good</script>")
    assert done.candidate.text == "<p>It is cheap &amp; &lt;script&gt;good&lt;/script&gt;.</p>"


def test_a_model_keeps_the_code_that_it_repeats():
    source = "<p>Just run <code>a &lt; b</code> to delve.</p>"
    done, _ = answered(source, "Just run \ufffc to delve", "Run `a < b` to look")
    assert done.candidate.text == "<p>Run <code>a &lt; b</code> to look.</p>"


def test_a_model_may_not_drop_a_link():
    done, _ = answered(SENTENCE, "is the town's true gem", "shines")
    assert [refusal.why for refusal in done.refused] == ["changes or drops a link"]


def test_cuts_that_empty_a_paragraph_between_them_take_it_away():
    rest = block("The ferry leaves the north quay at six, and it is back before the shops open.")
    Path("policy.yaml").write_text(
        "tells: {rules: [{id: bye, phrases: [Bye now., See you.], replacement: '', why: Chat.}]}"
    )
    Path("a.html").write_text(rest + block("Bye now. See you."))
    assert Path(copydesk.revise("a.html").output).read_text() == rest


def test_a_persons_words_are_escaped_and_keep_the_tags():
    Path("a.html").write_text(
        "<p>We <b>delve</b> into tea at the shop. It opens on [insert date] at the quay.</p>"
    )
    run = command("run", "a.html", "--format", "json").articles[0]
    ran = command(
        "review", run["run_id"], "--approve", "--reword", "1=<dig>", "--fix", "1=M&S day",
        "--format", "json",
    )  # fmt: skip
    assert Path(ran.articles[0]["output"]).read_text() == (
        "<p>We <b>&lt;dig&gt;</b> into tea at the shop. It opens on M&amp;S day at the quay.</p>"
    )


def test_a_person_may_put_words_back_into_a_block_that_was_cut():
    rest = block("The ferry leaves the north quay at six, and it is back on [insert date].")
    Path("a.html").write_text(rest + block("Let me know if you would like me to shorten it!"))
    run = command("run", "a.html", "--format", "json").articles[0]
    ran = command("review", run["run_id"], "--approve", "--reword", "1=Q&A", "--format", "json")
    assert Path(ran.articles[0]["output"]).read_text() == rest + block("Q&amp;A")


def test_the_report_shows_words_and_none_of_the_articles_own_markup():
    Path("a.html").write_text(
        block("Sure! Here is the article:")
        + '<p onclick="steal()">It&#8217;s a <a href="javascript:steal()">testament</a> to R&amp;D.'
        "<script>steal()</script><table><tr><td>One<tr><td>Two<td>Three</table>"
    )
    report = Path(copydesk.revise("a.html").report).read_text()
    assert "<p><del>Sure! Here is the article:</del>" in report and "It’s " in report
    assert report.count('<td class="align-none">') == 3
    assert not re.search('wp:paragraph|8217|onclick|<script|href="javascript', report)


_WORDS = ["tea", "caf&eacute;", "it&#8217;s", "R&amp;D", "so&shy;lo", "naïve", "<u>o</u>ne"]
_WRAPPERS = ["{}", "<em>{}</em>", '<a href="/a?b&amp;c">{}</a>', "<span class=a>{}</span>"]
_SPACES = st.sampled_from([" ", "\n", "&nbsp;", "\r\n  ", " <!-- note -->"])


@st.composite
def paragraphs(draw):
    def run(words):
        return "".join(word + draw(_SPACES) for word in words[:-1]) + words[-1]

    words = st.lists(st.sampled_from(_WORDS), min_size=1, max_size=3)
    wrappers = draw(st.lists(st.sampled_from(_WRAPPERS), min_size=1, max_size=5))
    return f"<p>Go {run([wrapper.format(run(draw(words))) for wrapper in wrappers])} on.</p>"


@given(paragraphs(), st.sampled_from(["", "x", "p < q & r", "tea for two", "señor"]), st.data())
def test_an_edit_anywhere_reads_as_meant_and_leaves_the_markup_whole(paragraph, wording, data):
    lead, tail = "<!-- wp:paragraph -->", "<!-- /wp:paragraph --><p>End &amp; out.</p>"
    draft = page(lead + paragraph + tail)
    words = [word.span() for word in re.finditer(r"\S+", draft.prose.text)][1:-4]
    first, last = sorted(data.draw(st.sampled_from(words)) for _ in "ab")
    change = fitted(draft, *draft.prose.to_source(first[0], last[1]), wording)
    after = applied(draft.text, change)

    meant = draft.prose.text[: first[0]] + wording + draft.prose.text[last[1] :]
    assert page(after).prose.text.split() == meant.split()
    assert after.startswith(f"{lead}<p>Go") and after.endswith(f"on.</p>{tail}")
    assert after.count("<!-- note -->") == draft.text.count("<!-- note -->")
    opened, closed = (Counter(re.findall(mark + r"(\w+)", after)) for mark in ("<", "</"))
    assert opened == closed
    assert not re.search(r"<(\w+)[^>]*>\s*</\1>", html.unescape(after))


@needs_shared
@pytest.mark.parametrize("path", sorted(SHARED.glob("html/*.html")), ids=lambda path: path.stem)
def test_a_wordpress_post_survives_a_planted_edit(path):
    draft = Draft.read(path)
    blocks = [block for block in draft.prose.body if not block.quoted]
    for own in blocks[:: -(len(blocks) // 4 + 1)][::-1]:
        at = draft.prose.to_source(own.start, own.end).start
        planted = page(f"{draft.text[:at]}We de&#108;ve <span>into</span> it. {draft.text[at:]}")
        change = rewrite(planted, *place_of(planted, "delve into"), "dig into")
        assert applied(planted.text, change) == planted.text.replace("de&#108;ve", "dig")

    Path(path.name).write_bytes(planted.to_bytes())
    result = copydesk.revise(path.name)
    assert Path(result.output).read_bytes() == planted.with_edits(result.edits).to_bytes()
    assert Draft.read(Path(result.output)).layout.skeleton == planted.layout.skeleton
    assert ("de&#108;ve" in Path(result.output).read_text()) is (path.stem == "ttd-greek")


def test_an_edit_takes_no_more_steps_in_a_long_page():
    def calls(paragraphs):
        draft = page('<p>It is really <a href="/a">cold</a>.</p>\n' * paragraphs)
        assert rewrite(draft, 6, 12, "very")  # which also parses the page
        with cProfile.Profile() as profile:
            rewrite(draft, 6, 12, "very")
        return sum(entry.callcount for entry in profile.getstats())

    assert calls(1000) < 2 * calls(10)
