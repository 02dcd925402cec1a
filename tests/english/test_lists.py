import re
from importlib.resources import files

import pytest

from copydesk.english.lists import load, word_list
from copydesk.english.numbers import find_figures

FILES = [file.name.removesuffix(".yaml") for file in (files("copydesk") / "data/english").iterdir()]
LISTS = sorted(
    f"{file}.{name}"
    for file in set(FILES) - {"units", "opposites", "traits"}
    for name in load(file)
)


@pytest.mark.parametrize("name", LISTS)
def test_a_list_agrees_with_the_examples_beside_it(name):
    words = word_list(name)
    assert words.finds or not words.patterns, "a list of patterns needs an example"
    assert [text for text in words.finds + words.words.split() if not any(words.find(text))] == []
    assert [text for text in words.ignores if any(words.find(text))] == []


@pytest.mark.parametrize(("text", "reading"), load("units")["examples"].items())
def test_the_examples_beside_the_units(text, reading):
    (figure,) = find_figures(text)
    assert (figure.kind, figure.low) == (reading[0], pytest.approx(float(reading[1])))


@pytest.mark.parametrize("trait", load("traits").values(), ids=load("traits"))
def test_the_examples_beside_the_traits(trait):
    assert re.search(trait["pattern"], trait["finds"])
    assert not re.search(trait["pattern"], trait["ignores"])
