import json
from pathlib import Path

import pytest

from copydesk_cli.main import main
from support.houses import article, write_house


def check(capsys, text):
    Path("draft.md").write_text(text, "utf-8")
    capsys.readouterr()
    main(["check", "draft.md", "--gates", "tells", "--format", "json"])
    return json.loads(capsys.readouterr().out)["articles"][0]


def test_a_learned_voice_is_used_at_once_with_no_policy(capsys):
    write_house("house")
    assert "voice_match" not in check(capsys, article("wire"))["gates"]["tells"]["metrics"]
    assert main(["learn", "voice", "house"]) == 0
    own, other = (check(capsys, article(voice, "orchard")) for voice in ("wire", "chatty"))
    matches = [result["gates"]["tells"]["metrics"]["voice_match"] for result in (own, other)]
    assert matches[0] > matches[1]
    assert "house-voice" in {finding["rule"] for finding in other["findings"]}
    assert not Path("policy.yaml").exists()


def test_a_habit_of_the_house_is_no_longer_charged(capsys):
    habit = "\nIt is worth noting that the quay was shut.\n"
    draft = article("wire", seed=99) + habit
    assert any("worth noting" in f["quote"] for f in check(capsys, draft)["findings"])
    write_house("house", extra=habit)
    main(["learn", "voice", "house"])
    assert not any("worth noting" in f["quote"] for f in check(capsys, draft)["findings"])


def test_a_file_that_cannot_be_read_is_named_and_the_rest_are_learned(capsys):
    write_house("house")
    Path("house/scan.md").write_bytes(b"%PDF-1.7")
    Path("house/stub.md").write_text("To come.")
    assert main(["learn", "voice", "house", "--format", "json"]) == 2
    out, err = capsys.readouterr()
    assert json.loads(out)["learned_from"] == 10
    assert "scan.md: is a PDF" in err
    assert "stub.md: left out" in err


@pytest.mark.parametrize(
    ("paths", "cause"), [(["."], "holds no articles"), (["gone"], "no such"), ([], "name a folder")]
)
def test_with_nothing_to_learn_from_the_old_profile_stays(capsys, paths, cause):
    Path("voice.yaml").write_text("as it was")
    assert main(["learn", "voice", *paths]) == 2
    assert cause in capsys.readouterr().err
    assert Path("voice.yaml").read_text() == "as it was"


def test_learning_again_keeps_a_copy_of_an_edited_profile(capsys):
    write_house("house")
    profile, copy = Path("voice.yaml"), Path("voice.previous.yaml")
    main(["learn", "voice", "house"])
    edited = profile.read_bytes().replace(b"    you: 0\n", b"")
    profile.write_bytes(edited)
    for _ in range(2):
        assert main(["learn", "voice", "house"]) == 0
        assert copy.read_bytes() == edited != profile.read_bytes()
    assert capsys.readouterr().err.count(copy.name) == 1


def test_learning_says_what_will_be_charged_or_that_nothing_will(capsys):
    write_house("house")
    main(["learn", "voice", "house"])
    assert "now charged: first-person, we, you" in capsys.readouterr().out
    main(["learn", "voice", "house/0.md"])
    out, err = capsys.readouterr()
    assert "now charged" not in out
    assert "only 15 sentences" in err


def test_articles_that_were_all_left_out_are_not_blamed_on_their_suffix(capsys):
    Path("stub.md").write_text("To come.")
    assert main(["learn", "voice", "."]) == 2
    assert "every file was left out" in capsys.readouterr().err
