"""The queue and the other lists."""

from support.command import copydesk
from support.newsroom import HALTS, PASSES, STUCK, ask, listed, revised, write


def halt(name, title, author="Ann Lee", more=""):
    text = f"---\ntitle: {title}\nauthor: {author}\n---\n\n{HALTS}{more}"
    return ask("run", write(name, text))["run_id"]


def test_the_queue_says_what_each_draft_is_and_why_it_stopped(desk):
    halt("a.md", "The early boat", "[Ann Lee, {name: Bo Ek}]")
    ask("run", write("b.md", PASSES))
    [line] = desk.get("/").texts("//li[@class='line']")
    for part in (
        "The early boat",
        "Ann Lee, Bo Ek",
        "articles/a.md",
        "1 to rewrite",
        "just now",
        "no model read it",
    ):
        assert part in line
    assert "under the bar of 0.90" in line
    assert desk.get("/passed").titles[0].startswith("The ferry left the north quay")


def test_a_filter_and_an_order_hold_from_draft_to_draft(either_database, desk):
    first = halt("sport/a.md", "Rowing", "Åsa Ek")
    halt("news/b.md", "100% of the fares", more=f"\n{STUCK.replace('morning', 'late')}")
    third = halt("sport/c.md", "Sailing", "Åsa Ek")
    assert desk.get("/?q=åSA+sail").titles == ["Sailing"]
    assert desk.get("/?q=%25").titles == ["100% of the fares"]
    assert desk.get("/?order=newest&q=sport/").titles == ["Sailing", "Rowing"]
    assert desk.get("/?order=worst").titles[0] == "100% of the fares"
    assert "No waiting draft matches" in desk.get("/?q=zebra%00&page=x&order=y").text
    page = desk.get(f"/runs/{first}?q=sport").press("reject")
    assert page.path == f"/runs/{third}" and "1 of 1" in page.text


def test_a_draft_that_changed_and_a_file_that_could_not_be_read_are_listed(desk):
    halt("a.md", "Rowing")
    write("b.docx", "not a zip")
    copydesk("batch")
    write("a.md", PASSES)
    page = desk.get("/")
    assert page.titles == [] and "Changed while it waited: articles/a.md" in page.text
    assert "Could not be read: articles/b.docx" in page.text
    page.submit("Run the new version")
    assert revised("a.md").exists()
    assert "The desk is clear" in desk.get("/").submit("Dismiss").text


def test_several_are_decided_at_once_but_not_one_that_somebody_has_begun(desk):
    runs = [halt(f"{name}.md", name) for name in "abcd"]
    desk.as_editor("Bo").open(runs[2]).choose("edit-1", "undo").save()
    copydesk("review", runs[3], "--reject")
    page = desk.post("/", data={"run": runs, "do": "approve", "note": "Seen in proof."})
    assert [revised(f"{name}.md").exists() for name in "abcd"] == [True, True, False, False]
    assert "Bo has begun to work on it" in page.text and "was already rejected" in page.text
    assert [result["run_id"] for result in listed("queue")] == [runs[2]]
    assert sorted(desk.get("/decided?q=proof+ada").titles) == ["a", "b"]
