import pytest

from copydesk.english.sentences import opens_sentence, split_sentences


def test_sentences_are_split_across_wraps_and_not_at_abbreviations():
    text = " Dr. Lee paid\n£4.20.  It rained. "
    assert [text[a:b] for a, b in split_sentences(text)] == ["Dr. Lee paid\n£4.20.", "It rained."]


@pytest.mark.parametrize("lead", ["", "Title\n", "It rained. ", 'He said "no." ', "Note: ", "a ("])
def test_a_word_opens_a_sentence(lead):
    assert opens_sentence(f"{lead}Word", len(lead))


@pytest.mark.parametrize("lead", ["We met ", "Then, ", "It rained; "])
def test_a_word_is_within_a_sentence(lead):
    assert not opens_sentence(f"{lead}Word", len(lead))


def test_a_very_long_paragraph_is_split_like_a_short_one():
    text = "The weir holds. " * 2000
    assert [text[start:end] for start, end in split_sentences(text)] == ["The weir holds."] * 2000
