from pathlib import Path

import pytest

from copydesk.core.errors import PolicyError
from copydesk.learning import House
from copydesk.policy.editing import edit_list
from copydesk.policy.lessons import Lesson
from copydesk.policy.workspace import Workspace

FILE = Path("policy.yaml")
SHIPPED = Path(__file__).parents[2] / "policy.yaml"

# Each text has what is added between « and ».
CASES = [
    "«tells:\n  disable: [x]\n»",
    "# Ours.«\ntells:\n  disable: [x]»",
    "---\nengine: rules  # free\n# The end.«\ntells:\n  disable: [x]»\n",
    "tells:« {disable: [x]}»  # nothing yet\nengine: rules\n",
    "tells: {pass: 0.8«, disable: [x]»}\n",
    "tells: {«disable: [x]»}\n",
    "tells:\n    pass: 0.8   # low«\n    disable: [x]»\n\n# Next.\nengine: rules\n",
    "tells:\n  voice_guide: |\n    Plain.\n    # Still text.«\n  disable: [x]»\nengine: rules\n",
    "tells:\n  allow:\n  - robust  # ours«\n  disable: [x]»\n  # rules: later\n",
    "tells:\n  disable:« [x]»   # none\n",
    "tells:\n  disable: [«x»]   # café\n",
    "tells:\n  disable: [a, 'b'«, x»]\n",
    "tells:\n  disable: [\n    a,  # first\n    b«, x»,  # second\n  ]\n",
    "tells:\n  disable:\n    - a  # why\n    - b  # why not«\n    - x»\n  # more\n  pass: 0.8\n",
    "tells:\n  disable:\n  - a«\n  - x»",
    "tells:\n\xa0\xa0disable: [«x»]\n",
]


def disable(rule="x"):
    edit_list(FILE, ["tells", "disable"], [rule], lambda item: False)
    return FILE


@pytest.mark.parametrize("case", CASES)
def test_the_rule_is_added_and_nothing_else_changes(case):
    before, _, rest = case.partition("«")
    Path("policy.yaml").write_text(before + rest.partition("»")[2])
    assert disable().read_text() == case.replace("«", "").replace("»", "")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_encoding_and_line_endings_stay(encoding):
    text = "# Café rules\r\ntells:\r\n  disable:\r\n    - a\r\n"
    Path("policy.yaml").write_bytes(text.encode(encoding))
    assert disable().read_bytes() == f"{text}    - x\r\n".encode(encoding)


def test_the_shipped_policy_keeps_every_comment():
    Path("policy.yaml").write_text(SHIPPED.read_text())
    disable("a"), disable("b")
    wanted = SHIPPED.read_text().replace("\n  disable: []", "\n  disable: [a, b]")
    assert Path("policy.yaml").read_text() == wanted != SHIPPED.read_text()


@pytest.mark.parametrize("rule", ["no", "2024", "null"])
def test_a_workspace_with_no_policy_gets_one_and_an_id_stays_text(rule):
    disable(rule)
    assert Workspace.find().policy.tells.disable == [rule]


def test_a_list_that_another_key_shares_is_left_alone():
    Path("policy.yaml").write_text(text := "tells:\n  allow: &both [a]\n  disable: *both\n")
    with pytest.raises(PolicyError, match=r"edit tells\.disable yourself"):
        disable()
    assert Path("policy.yaml").read_text() == text


@pytest.mark.parametrize(
    "case",
    [
        "tells:\n  disable: [«x, »a]  # why\n",
        "tells:\n  disable: [a«, x», b]\n",
        "tells:\n  disable: [«x»]\n",
        "tells:\n  disable: [\n    a,  # first\n    «x,  »# second\n  ]\n",
        "tells:\n  disable:\n    - a  # why«\n    - x  # gone too»\n    # more\n    - b\n",
        "tells:\n  disable:  # ours«\n  - x»\nengine: rules\n",
        "tells:«\n  disable:\n  - x»\n  pass: 0.8",
    ],
)
def test_an_item_is_removed_and_nothing_else_changes(case):
    FILE.write_text(case.replace("«", "").replace("»", ""))
    edit_list(FILE, ["tells", "disable"], [], lambda item: item == "x")
    assert FILE.read_text() == case.partition("«")[0] + case.partition("»")[2]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        SHIPPED.read_text("utf-8"),
        "judge:\r\n    runs: 3   # few\r\n    # pass: 0.8\r\n",
        "engine: rules",
        "{engine: rules, learned: []}\n",
        "learned:  # ours\nengine: rules\n",
        "learned:\n  # Ann's\n  - {allow: ferry}  # keep\n\n# The rest.\nengine: rules\n",
    ],
    ids=["shipped", "windows", "unended", "flow", "empty", "written by hand"],
)
def test_lessons_are_added_around_what_is_there_and_undoing_them_restores_the_file(text, encoding):
    newline = "\r\n" if "\r" in text else "\n"
    FILE.write_bytes(before := f"# Café{newline}{text}".encode(encoding))
    house = House(Workspace.find())
    phrases = ["no", 'Łódź: #1, [it\'s] "so"', "well-worn - yes"]
    for phrase in phrases:
        house.learn(Lesson(allow=phrase), "Zoë\n- allow: x")
    assert Workspace.find().policy.tells.allow[-3:] == phrases
    written = iter(FILE.read_bytes().decode(encoding))
    assert all(character in written for character in text)
    for phrase in (phrases[1], phrases[0], phrases[2]):
        house.undo([Lesson(allow=phrase).id])
    assert FILE.read_bytes() == before
