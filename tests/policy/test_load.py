from pathlib import Path

import pytest

from copydesk.core.errors import PolicyError
from copydesk.policy import Policy
from copydesk.policy.workspace import Workspace


def policy_from(text, encoding="utf-8"):
    Path("policy.yaml").write_bytes(text.encode(encoding))
    return Workspace.find().policy


@pytest.mark.parametrize("text", ["", "# nothing yet\n", "judge:\n  # runs: 3\n"])
def test_an_empty_policy_or_section_means_the_defaults(text):
    assert policy_from(text) == Policy()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_policy_reads_the_same_however_it_was_saved(encoding):
    policy = policy_from("# café\r\njudge:\r\n  pass: 0.8\r\n", encoding)
    assert (policy.judge.bar, policy.judge.runs) == (0.8, 5)


def test_no_break_spaces_from_a_web_page_are_spaces():
    assert policy_from("judge:\n\xa0\xa0runs:\xa03\n").judge.runs == 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("engine: rules\njudge:\n  rnus: 3\n", r":3: unknown key judge\.rnus; did you mean runs\?"),
        ("\njudge: {pass: 90}\n", r":2: judge\.pass: .*less than or equal to 1, not 90"),
        ("engine: magic\n", r":1: engine: .*'rules' or 'models', not 'magic'"),
        ("engine:\n", r":1: engine: .*'models', but is empty"),
        ("loop: 3\n", r":1: loop: should hold `key: value` lines"),
        ("judge:\n\truns: 3\n", r":2: not valid YAML: .*tab"),
        ("judge: {runs: 3}\njudge: {pass: 0.8}\n", r":2: .*judge appears twice"),
        ("- a list\n", r":1: should hold `key: value` lines"),
    ],
)
def test_a_bad_policy_is_refused_with_its_line(text, message):
    with pytest.raises(PolicyError, match=r"policy\.yaml" + message):
        policy_from(text)


def test_the_workspace_is_the_folder_of_the_nearest_policy(monkeypatch):
    root = Path.cwd()
    policy_from("judge: {runs: 3}")
    Path("posts/2026").mkdir(parents=True)
    monkeypatch.chdir("posts/2026")
    assert Workspace.find().root == root
