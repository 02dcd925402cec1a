import json
import re
import shutil
from pathlib import Path

import pytest
from PIL import Image

import copydesk
from copydesk.core.cache import Cache
from copydesk.core.errors import PolicyError
from copydesk.evidence import pictures
from copydesk_cli.main import main
from support.art import drawn, grade, learn, originals, save


@pytest.mark.parametrize(
    ("house", "other", "words"),
    [
        ("flat", "outlined", "line work"),
        ("flat", "gradient", "shading"),
        ("flat", "flat-other-palette", "palette"),
        ("gradient", "photographic", "grain"),
        ("flat", "pixel", "pixelated"),
    ],
)
def test_a_new_subject_passes_and_the_same_one_in_another_style_is_told_why(house, other, words):
    learn(house)
    save("own.png", house)
    save("other.png", other)
    result = grade("![a](./own.png) ![b](other.png)")
    [finding] = result.findings
    assert (finding.rule, finding.quote) == ("off-style", "![b](other.png)")
    assert words in finding.why
    assert (
        result.metrics["style_match"]["./own.png"]
        > 0.5
        > result.metrics["style_match"]["other.png"]
    )
    assert [image["status"] for image in result.metrics["images"]] == ["passed", "failed"]


def test_house_art_exported_as_a_large_jpeg_is_still_house_art():
    learn()
    drawn("outlined", 20).resize((1200, 1200), Image.Resampling.LANCZOS).save("a.jpg", quality=85)
    assert grade("![a](a.jpg)").status == "passed"


def test_without_reference_art_the_gate_says_that_style_was_not_checked():
    save("a.png")
    result = grade("![a](a.png)", {"style": "Flat colour."})
    assert "style was not checked" in result.detail
    assert "needs the models engine" in result.unchecked[1]
    assert result.metrics["style_match"] == {}


@pytest.mark.parametrize("pattern", ["shots", "shots/*", "img/shots/", "*.jpg"])
def test_images_listed_under_any_style_are_not_compared(pattern):
    learn(count=4)
    save("img/shots/a.jpg", "photographic")
    save("img/snapshots/a.png", "photographic")
    result = grade("![a](img/shots/a.jpg) ![b](img/snapshots/a.png)", {"any_style": [pattern]})
    assert [image["status"] for image in result.metrics["images"]] == ["style_unchecked", "failed"]


def test_an_image_is_measured_again_only_if_it_or_the_house_art_changes(monkeypatch):
    learn(count=4)
    cache = Cache()
    save("a.png")
    assert grade("![a](a.png)", cache=cache).status == "passed"
    with monkeypatch.context() as patch:
        patch.delattr(pictures, "open_picture")
        assert grade("![a](a.png)", cache=cache).status == "passed"
    save("a.png", "pixel")
    assert grade("![a](a.png)", cache=cache).status == "failed"
    learn("pixel")
    assert grade("![a](a.png)", cache=cache).status == "passed"


def test_a_profile_cannot_name_a_reference_elsewhere():
    art = learn(count=1)
    save("a.png")
    art.file.write_text(art.file.read_text().replace(art.references[0].name, "../a.png"))
    with pytest.raises(PolicyError, match=r"art\.yaml:\d+: references"):
        grade("![a](a.png)")


def test_learn_art_leaves_a_workspace_that_needs_no_originals():
    originals()
    assert main(["learn", "art", "originals"]) == 0
    shutil.rmtree("originals")
    save("a.png", "gradient")
    result = grade("![a](a.png)")
    assert result.status == "failed"
    assert sum(Path(file).is_file() for file in result.metrics["references"]) == 10


def test_learning_again_replaces_the_old_copies_and_nothing_else():
    learn(count=3)
    mine = save("art-references/mine.png")
    art = learn("pixel", count=2)
    assert set(Path("art-references").resolve().iterdir()) == {mine.resolve(), *art.references}


def test_the_style_that_learning_replaces_can_be_put_back(capsys):
    art = learn()
    art.file.write_text(art.file.read_text() + "# Agreed with the art desk.\n")
    before = {file: file.read_bytes() for file in (art.file, *art.references)}
    shutil.rmtree("originals")
    originals("pixel")
    assert main(["learn", "art", "originals"]) == 0
    assert "art.previous" in capsys.readouterr().err
    assert main(["learn", "art", ".", "--format", "json"]) == 0  # the same style, so it stays
    assert json.loads(capsys.readouterr().out)["learned_from"] == 10
    shutil.copytree("art.previous", ".", dirs_exist_ok=True)
    assert {file: file.read_bytes() for file in before} == before


def test_a_reference_in_another_style_is_named_as_it_lets_more_through(capsys):
    originals()
    assert main(["learn", "art", "originals"]) == 0
    assert capsys.readouterr().err == ""
    save("originals/holiday.png", "photographic")
    assert main(["learn", "art", "originals"]) == 0
    assert "holiday.png is unlike the other references" in capsys.readouterr().err


@pytest.mark.parametrize("size", [1, 300])
def test_a_blank_image_in_a_house_colour_is_not_house_art(size):
    art = learn("flat")
    art.file.write_text(re.sub(r"(?m)^limit: .*", "limit: 99", art.file.read_text()))
    Image.new("RGB", (size, size), art.profile.palette.colours[0]).save("a.png")
    [finding] = grade("![a](a.png)").findings
    assert (finding.rule, "blank" in finding.why) == ("off-style", True)


def test_a_damaged_reference_is_named_and_the_rest_are_learned(capsys):
    originals(count=3)
    Path("originals/bad.png").write_text("no")
    assert main(["learn", "art", "originals", "--format", "json"]) == 2
    out, err = capsys.readouterr()
    assert json.loads(out)["learned_from"] == 3
    assert "bad.png: is damaged" in err


def test_a_folder_may_have_a_style_of_its_own():
    learn()
    originals("pixel")
    save("games/a.png", "pixel")
    save("b.png", "pixel")
    assert main(["learn", "art", "originals/pixel", "--for", "games"]) == 0
    assert [f.quote for f in grade("![a](games/a.png) ![b](b.png)").findings] == ["![b](b.png)"]


def test_the_sample_art_judges_the_sample_and_never_a_new_user_s_photo():
    main(["init"])
    save("articles/photo.jpg", "photographic")
    Path("articles/mine.md").write_text("![Mine](photo.jpg) ![Dusk](wren-footbridge/dusk.jpg)")
    sample = copydesk.check("articles/wren-footbridge.md").gates["images"]
    assert [image["status"] for image in sample.metrics["images"]] == ["passed", "passed"]
    mine = copydesk.check("articles/mine.md").gates["images"]
    assert [image["status"] for image in mine.metrics["images"]] == ["style_unchecked", "failed"]
