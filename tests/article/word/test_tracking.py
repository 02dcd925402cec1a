from pathlib import Path

import pytest

from copydesk.article import Draft
from copydesk.article.formats.word import tracking
from copydesk.core.errors import DoesNotFit
from copydesk.core.result import Edit, Evidence
from support import word
from support.word import (
    BODY,
    W,
    bold,
    bookmark,
    changes_in,
    comments_in,
    docx,
    field,
    inserted,
    link,
    note,
    p,
    parts_of,
    r,
    table,
    tree_of,
    words_in,
)


def read(data):
    return Draft.from_bytes(data, Path("story.docx"))


def edit(draft, before, after, round=1):
    start = draft.text.index(before)
    place = {"start": start, "end": start + len(before)}
    return Edit(round=round, before=before, after=after, why="", **place)


def edited(data, before, after):
    draft = read(data)
    change = edit(draft, before, after)
    assert draft.container.obstacle(change) is None
    return draft.with_edits([change])


def finding(draft, quote, **fields):
    start = draft.text.index(quote)
    about = {"gate": "tells", "rule": "stock", "category": "c", "why": "Stale.", "fix": "Say it."}
    return draft.finding(start, start + len(quote), **about | fields)


@pytest.mark.parametrize(
    ("contents", "before", "after", "changes"),
    [
        (["We utilize it"], "We utilize it", "We use it", ["-utilize", "+use"]),
        (["We uti", "lize it"], "utilize", "use", ["-utilize", "+use"]),
        (["a b c d"], "a b c d", "a x c y", ["-b c d", "+x c y"]),
        (["a b ", bold("c"), " d"], "a b c d", "a x c y", ["-b", "+x", "-d", "+y"]),
        (["So, ", link("the law"), " is"], "So, the", "The", ["-So, ", "-the", "+The"]),
        (["a", note(), " b"], "a[^1] b", "x[^1] y", ["-a", "+x", "-b", "+y"]),
        ([inserted("a very big one")], "very big", "huge", ["-very big", "+huge"]),
        (["<w:r><w:t>a b</w:t><w:tab/><w:t>c</w:t></w:r>"], "b", "<&>", ["-b", "+<&>"]),
    ],
)  # fmt: skip
def test_an_edit_is_tracked_as_an_editor_would_mark_it(contents, before, after, changes):
    version = edited(docx(p(*contents), notes=["A note."]), before, after)
    assert changes_in(version.to_bytes()) == changes
    assert read(version.to_bytes()).text == version.text


def test_new_words_keep_their_link_and_their_formatting():
    output = edited(docx(p("See ", link(bold("the big law")), ".")), "big", "new").to_bytes()
    assert words_in(tree_of(output).find(f".//{W}hyperlink/{W}ins/{W}r/{W}rPr/{W}b/../..")) == "new"


@pytest.mark.parametrize("linked", [link("the law"), field('HYPERLINK "https://a.org"', "the law")])
def test_words_added_beside_a_link_stay_outside_it(linked):
    version = edited(docx(p(linked)), "law", "law of 1990")
    assert [version.text[a:b] for a, b, _ in version.layout.links] == ["the law"]


@pytest.mark.parametrize(
    ("contents", "before", "after", "why"),
    [
        (["in order ", link("to act"), " now"], "order to", "x", "edge of a link"),
        (["in order ", bookmark("to act"), " now"], "order to", "x", "edge of a bookmark"),
        (["a ", link("very"), "big one"], "verybig", "x", "edge of a link"),
        (["a(", link("very"), ")"], "very", "", "leaves a link with no words"),
        (["a(", bookmark("very"), ")"], "very", "", "leaves a bookmark with no words"),
        ([field("ADDIN EN.CITE", "(Ng, 2020)")], "Ng", "Li", "changes a citation"),
        ([field("DATE", "3 May")], "3 May", "3 of May", "changes a field"),
        (["True", note(), "."], "True[^1]", "True", "footnote's mark"),
        (["one", r("two", "<w:vanish/>"), "three"], "onethree", "x", "hidden text"),
        (["9 m", r("2", '<w:vertAlign w:val="superscript"/>')], "m2", "x", "superscript"),
    ],
)
def test_an_edit_that_cannot_be_placed_safely_says_why(contents, before, after, why):
    draft = read(docx(p(*contents), notes=["A note."]))
    assert why in draft.container.obstacle(edit(draft, before, after))


@pytest.mark.parametrize(("cut", "left"), [("Two\n", 2), ("\nTwo", 2), ("\nThree", 3)])
def test_a_paragraph_that_is_cut_takes_its_own_mark_along(cut, left):
    version = edited(docx(p("One", style="Heading1"), "Two", "Three"), cut, "")
    clean = version.container.clean_copy()
    assert len(tree_of(clean).findall(f".//{W}p")) == left
    assert [block.kind for block in read(clean).prose.blocks] == ["heading", "paragraph"]


def test_a_later_round_leaves_no_trace_of_words_that_an_earlier_one_added():
    first = edited(docx("We utilize it"), "utilize", "make use of")
    second = first.with_edits([edit(first, "make use of", "use", round=2)])
    assert changes_in(second.to_bytes()) == ["-utilize", "+use"]


def test_a_note_is_edited_in_its_own_part_and_other_parts_keep_their_bytes():
    data = docx(p("Fine", note()), notes=["We utilize it"], comment="Hm", header="Draft")
    old, new = parts_of(data), parts_of(edited(data, "utilize", "use").to_bytes())
    changed = {name for name in old if old[name] != new[name]}
    assert changed == {"word/footnotes.xml", "[Content_Types].xml", "word/_rels/document.xml.rels"}


def test_both_copies_of_a_text_box_are_changed():
    output = edited(docx(p(word.text_box(p("We utilize it")))), "utilize", "use").to_bytes()
    assert changes_in(output) == ["-utilize", "+use"] * 2


def test_a_version_with_nothing_to_show_is_the_file_that_came_in():
    assert read(data := docx("Fine")).to_bytes() == data


def test_a_change_that_rejecting_would_not_undo_is_never_saved(monkeypatch):
    def untracked(self, run, first):
        run.getparent().remove(run)

    monkeypatch.setattr(tracking._Tracker, "_delete", untracked)
    with pytest.raises(DoesNotFit, match="rejecting the tracked changes"):
        edited(docx("We truly lost words"), "truly ", "").to_bytes()


def test_nor_is_one_that_loses_formatting(monkeypatch):
    def plain(self, element):
        return element.makeelement(element.tag)

    monkeypatch.setattr(tracking.Splitter, "copy", plain)
    with pytest.raises(DoesNotFit, match="rejecting the tracked changes"):
        edited(docx(p(bold("We truly lost bold"))), "truly ", "").to_bytes()


def test_a_finding_is_a_comment_on_its_words_beside_other_peoples():
    draft = read(docx(p("It cost ", word.commented("£9m in"), " all."), comment="Check this"))
    evidence = [Evidence(quote="cost £6m", source="notes.txt L2")]
    output = draft.to_bytes([finding(draft, "cost £9m", suggestion="cost £6m", evidence=evidence)])
    said = "Stale.\nSuggestion: “cost £6m”\nEvidence: “cost £6m” (notes.txt L2)\n[tells/stock]"
    assert comments_in(output) == [("cost £9m", said)]
    assert comments_in(output, "Ann") == [("£9m in", "Check this")]


def test_comments_may_overlap_and_may_be_about_the_whole_article():
    draft = read(docx("One two three", "Four"))
    whole = finding(draft, "One").model_copy(update={"start": None, "end": None, "quote": None})
    findings = [finding(draft, quote) for quote in ("One two", "two three\nFour", "two")]
    covered = [words for words, _ in comments_in(draft.to_bytes([*findings, whole]))]
    assert covered == ["One two", "two threeFour", "two", "One two three"]


def test_a_comment_on_a_note_or_a_text_box_stands_in_the_body_and_quotes_its_words():
    draft = read(docx(p("Fine", note(), word.text_box(p("Boxed words"))), notes=["Noted words"]))
    output = draft.to_bytes(findings := [finding(draft, "Boxed"), finding(draft, "Noted")])
    assert [said.split("\n")[0] for _, said in comments_in(output)] == [
        "On “Boxed”:",
        "On “Noted”:",
    ]
    assert len(tree_of(output).findall(f"{W}body/{W}p/{W}commentRangeStart")) == 2
    assert read(output).to_bytes(findings) == output


def test_a_second_pass_doubles_no_comment_and_drops_those_that_are_settled():
    draft = read(docx("Stale words and tired words."))
    sent = draft.to_bytes([finding(draft, "Stale"), finding(draft, "tired")])
    again = read(sent)
    assert again.to_bytes([finding(again, "Stale"), finding(again, "tired")]) == sent
    assert [words for words, _ in comments_in(again.to_bytes([finding(again, "tired")]))] == [
        "tired"
    ]


def test_a_comment_of_ours_that_has_a_reply_is_kept():
    draft = read(docx("Stale words and tired words."))
    parts = parts_of(draft.to_bytes([finding(draft, "Stale"), finding(draft, "tired")]))
    for id in (b"A", b"B"):
        marked = b'<w:p xmlns:x="urn:x" x:paraId="%s">' % id
        head, _, tail = parts["word/comments.xml"].rpartition(b'initials="cd"><w:p>')
        parts["word/comments.xml"] = head + b'initials="cd">' + marked + tail
    parts["word/more.xml"] = '<all><one paraId="A"/><one paraId="C" paraIdParent="B"/></all>'
    related = word._related("more", "commentsExtended", "more.xml").encode()
    listing = "word/_rels/document.xml.rels"
    parts[listing] = parts[listing].replace(b"</Rel", related + b"</Rel")
    output = read(word.zipped(parts)).container.clean_copy()
    assert [words for words, _ in comments_in(output)] == ["Stale"]
    assert [entry.get("paraId") for entry in tree_of(output, "word/more.xml")] == ["C"]


def test_a_clean_copy_accepts_only_our_changes():
    version = edited(docx(p("We ", inserted("do utilize"), word.deleted(" x"))), "utilize", "use")
    clean = version.container.clean_copy()
    assert (changes_in(clean), changes_in(clean, author="Ann")) == ([], ["+do ", "- x"])
    assert read(clean).text == "We do use" and b"copydesk" not in parts_of(clean)[BODY]


STORY = [
    p("The bridge", style="Heading1"),
    p("It opened in ", link("early May"), ".", note(), " Few came."),
    p("Costs", style="Heading2"),
    table(["Year", "Cost"], ["2019", "high"]),
    "That is all.",
]


@pytest.mark.parametrize(
    ("old", "new", "changes", "kinds"),
    [
        ("Few came", "Hundreds came", ["-Few", "+Hundreds"], "hphccccpf"),
        ("in early May", "on 3 May", ["-in", "+on", "-early", "+3"], "hphccccpf"),
        ("high", "low", ["-high", "+low"], "hphccccpf"),
        ("bridge\n", "bridge\n\nNew.\n\n", ["+New."], "hpphccccpf"),
        ("came.\n", "came.\nOne.\nTwo.\n", ["+One.", "+Two."], "hppphccccpf"),
        ("all.\n", "all.\nGoodbye.\n", ["+Goodbye."], "hphccccppf"),
        (" Few", "\nFew", ["- "], "hpphccccpf"),
        ("The bridge\n", "", ["-The bridge"], "phccccpf"),
        ("Costs\n", "What it cost\n", ["-Costs", "+What it cost"], "hphccccpf"),
    ],
)
def test_a_persons_plain_text_is_tracked_in_the_document(old, new, changes, kinds):
    draft = read(docx(*STORY, notes=[" A note."]))
    typed = draft.with_text(draft.text.replace(old, new))
    assert typed.text == draft.text.replace(old, new).replace("\n\n", "\n")
    assert changes_in(typed.to_bytes()) == changes
    assert "".join(block.kind[0] for block in typed.prose.blocks) == kinds
    assert len(typed.layout.links) == 1


@pytest.mark.parametrize(("old", "new"), [(".[^1]", "."), ("2019\thigh", "2019 high\tor so\tx\n")])
def test_what_plain_text_cannot_change_is_refused_with_the_way_to_do_it(old, new):
    draft = read(docx(*STORY, notes=[" A note."]))
    with pytest.raises(DoesNotFit, match="make that change in Word"):
        draft.with_text(draft.text.replace(old, new))


def plain_text_control(content):
    return f"<w:sdt><w:sdtPr><w:text/></w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"


@pytest.mark.parametrize(
    "block", [p(plain_text_control(r("Stale words"))), plain_text_control(p("Stale words"))]
)
def test_a_plain_text_control_keeps_its_one_run_and_paragraph(block):
    draft = read(docx(block, "Last"))
    assert "plain-text" in draft.container.obstacle(edit(draft, "Stale", "Fresh"))
    retyped = draft.with_text("Stale words\nAdded\nLast")
    for output in (draft.to_bytes([finding(draft, "Stale")]), retyped.to_bytes()):
        inside = tree_of(output).find(f".//{W}sdtContent").iterdescendants()
        assert [entry.tag for entry in inside if entry.tag != f"{W}p"] == [f"{W}r", f"{W}t"]
    assert len(comments_in(draft.to_bytes([finding(draft, "Stale")]))) == 1


def test_our_comments_are_known_after_word_removes_personal_information():
    draft = read(docx("Stale words."))
    parts = parts_of(draft.to_bytes([finding(draft, "Stale")]))
    parts["word/comments.xml"] = parts["word/comments.xml"].replace(b'"copydesk"', b'"Author"')
    back = read(word.zipped(parts))
    assert len(tree_of(back.to_bytes([finding(back, "Stale")]), "word/comments.xml")) == 1
    assert len(tree_of(back.container.clean_copy(), "word/comments.xml")) == 0


def test_a_split_paragraph_repeats_no_revision_id():
    numbering = '<w:numPr><w:numId w:val="1"/><w:ins w:id="77" w:author="Ann"/></w:numPr>'
    output = read(docx(p("One. Two.", properties=numbering))).with_text("One.\nTwo.").to_bytes()
    ids = [change.get(f"{W}id") for change in tree_of(output).iter(f"{W}ins", f"{W}del")]
    assert len(ids) == len(set(ids)) > 2
