from pathlib import Path

import pytest

from copydesk.article import Draft
from copydesk.core.errors import PolicyError
from copydesk.policy.workspace import Workspace
from copydesk.rules.voice import load_voice
from copydesk.rules.voice.learn import learn_voice, save_voice
from copydesk.rules.voice.markers import marker_levels
from support.houses import article

CHATTY = "Honestly, you won't believe the quay!"


def house(voice, rule_counts=()):
    return learn_voice([Draft(article(voice, seed=n)) for n in range(10)], rule_counts)


@pytest.fixture(scope="module")
def wire():
    return house("wire")


def off_voice(voice, extra):
    return voice.off_voice(Draft(f"{article('wire', seed=99)}\n{extra}\n"))


@pytest.mark.parametrize(("own", "other"), [("wire", "chatty"), ("chatty", "wire")])
def test_the_same_voice_on_a_new_topic_beats_another_voice_on_the_same_topic(own, other):
    voice = house(own)
    same_voice = voice.match(Draft(article(own, "orchard")))
    assert same_voice > voice.match(Draft(article(other, "harbour"))) + 0.2


def test_a_name_that_is_also_a_small_word_is_only_a_name():
    def levels(place):
        return marker_levels(Draft(f"They met in {place}, as before.").prose)

    assert levels("New York") == levels("San Jose")


@pytest.mark.parametrize("text", ["```\ncode\n```", "Hi", "!!!", "東京の天気"])
def test_a_draft_with_next_to_no_prose_still_gets_a_match(wire, text):
    assert 0 <= wire.match(Draft(text)) <= 1
    assert wire.off_voice(Draft(text)) == []


def test_a_stray_is_quoted_whole_and_told_how_it_strays(wire):
    [stray] = off_voice(wire, CHATTY)
    assert (stray.quote, stray.category) == (CHATTY, "voice")
    assert "addresses the reader (“you”)" in stray.why
    assert stray.why.endswith("Of the house's 150 sentences, none did any of these.")


def test_a_house_is_not_charged_for_its_own_ways():
    assert house("chatty").off_voice(Draft(article("chatty", "orchard"))) == []


def test_one_rare_trait_is_charged_only_when_the_draft_repeats_it(wire):
    question = "Was the quay closed? "
    assert off_voice(wire, question) == []
    found = off_voice(wire, question * 4)
    assert len(found) == 4
    assert "as do 3 others here" in found[0].why


@pytest.mark.parametrize(
    "innocent", ["It has held thus far.", "It is open 9 - 5.", "They ran it with --release."]
)
def test_what_only_looks_like_a_trait_is_not_one(wire, innocent):
    assert off_voice(wire, f"{innocent} " * 6) == []


def test_the_i_of_a_reader_s_question_is_not_the_writer_s(wire):
    assert off_voice(wire, "How do I reach the quay?") == []


def test_speech_after_an_unclosed_quote_never_strays(wire):
    assert off_voice(wire, 'He said: "It is shut. "As for the rest, we\'ll have talks."') == []


def test_a_list_of_names_says_nothing_of_the_house_s_sentences(wire):
    thanks = "\n" + "- Ann Lee\n" * 40
    voice = learn_voice([Draft(article("wire", seed=n) + thanks) for n in range(10)])
    assert voice.sentences == wire.sentences


@pytest.mark.parametrize("protected", [f'"{CHATTY}" he said.', f"> {CHATTY}", f"`{CHATTY}`"])
def test_other_people_s_words_and_code_never_stray(wire, protected):
    assert off_voice(wire, protected) == []


def test_a_sentence_far_longer_than_the_house_s_strays(wire):
    [stray] = off_voice(wire, "The quay was shut" + " and the cargo was late" * 10 + ".")
    assert "54 words" in stray.why


def test_a_draft_wholly_in_another_voice_gets_a_few_findings_and_not_a_flood(wire):
    assert len(wire.off_voice(Draft(article("chatty") * 5))) == 6


def test_a_few_sentences_prove_no_absence():
    voice = learn_voice([Draft(article("wire"))])
    assert off_voice(voice, f"{CHATTY} It shut{' and it was late' * 15}.") == []


def test_a_habit_is_a_rule_that_several_articles_set_off():
    voice = house("wire", [{"dash": 2}] * 5 + [{"delve": 9}] + [{}] * 4)
    assert voice.habits == {"dash": round(10_000 / voice.words, 2)}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_file_gives_back_the_same_profile_however_an_editor_saves_it(wire, encoding):
    workspace, file = Workspace.find(), Path("voice.yaml")
    assert load_voice(workspace) is None
    save_voice(wire, workspace)
    assert file.stat().st_size < 30_000
    file.write_text(file.read_text("utf-8"), encoding, newline="\r\n")
    assert load_voice(workspace) == wire


def test_an_edit_to_the_file_takes_effect_and_a_mistake_names_its_line(wire):
    workspace, file = Workspace.find(), Path("voice.yaml")
    save_voice(wire, workspace)
    assert off_voice(load_voice(workspace), "Can you see it?")
    file.write_text(file.read_text("utf-8").replace("    you: 0\n", ""), "utf-8")
    assert not off_voice(load_voice(workspace), "Can you see it?")
    file.write_text("articles: 1\nversion: 2\n")
    with pytest.raises(PolicyError, match=r"voice\.yaml:2: version"):
        load_voice(workspace)


def test_every_line_of_a_table_can_be_deleted():
    Path("voice.yaml").write_text(
        "version: 1\narticles: 10\nwords: 900\nhabits:\nmarkers:\n"
        "sentences:\n  count: 90\n  typical_words: 10\n  long_words: 20\n  traits:\n"
    )
    voice = load_voice(Workspace.find())
    assert (voice.match(Draft(CHATTY)), off_voice(voice, CHATTY)) == (0.5, [])


@pytest.mark.parametrize(("right", "wrong"), [("triad", "triads"), ("emoji", "emojis")])
def test_a_misspelt_habit_or_trait_is_refused(right, wrong):
    workspace, file = Workspace.find(), Path("voice.yaml")
    save_voice(house("wire", [{"triad": 1}] * 10), workspace)
    file.write_text(file.read_text("utf-8").replace(f" {right}:", f" {wrong}:"), "utf-8")
    with pytest.raises(PolicyError, match=f"'{wrong}'; did you mean {right}"):
        load_voice(workspace)
