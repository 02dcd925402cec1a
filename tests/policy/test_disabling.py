from pathlib import Path

import pytest

from copydesk.core.errors import PolicyError
from copydesk.policy.disabling import add_to_tells
from copydesk.policy.workspace import Workspace

SHIPPED = Path(__file__).parents[2] / "policy.yaml"

# Each text has what is added between « and ».
CASES = [
    "«tells:\n  disable: [x]\n»",
    "# Ours.«\ntells:\n  disable: [x]\n»",
    "---\nengine: rules  # free«\ntells:\n  disable: [x]»\n# The end.\n",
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
    "tells:\n  disable: [x]\n",
]


def disable(rule="x"):
    return add_to_tells(Workspace.find(), "disable", rule)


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
    with pytest.raises(PolicyError, match=r"add x to tells\.disable"):
        disable()
    assert Path("policy.yaml").read_text() == text
