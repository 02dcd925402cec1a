"""Tells in a draft's rhythm: dashes, and the length and shape of neighbouring sentences."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from copydesk.article import Draft, Span
from copydesk.article.prose import Prose
from copydesk.english.lists import word_list
from copydesk.rules.fitting import Place

_DASH = re.compile("—")  # a spaced en dash is British typography, and no tell
_CLAUSE_END = re.compile(r"[;:]")
_WORD_BEFORE = re.compile(r"[\w'-]+[\"')%]? ?\Z")
_WORD_AFTER = re.compile(r" ?\w[\w'-]*")
_LONGEST_ASIDE = 250
_FOLLOWS_A_COMMA = re.compile(r"and|but|yet|which|though|although|especially|including")
_VERB = word_list("grammar.finite")

_RUN = 7
"""How many sentences of one length make an even rhythm."""
_EVEN = 1.4
"""The most by which the longest of them may exceed the shortest."""

# Splitting every paragraph into sentences is slow, so these read stops and capitals.
_STOP = r"[\n.?!](?:(?<=\n)| )"  # `re` skips ahead quickly to an opening class
_CLIPPED = r"[A-Z][a-z'-]*+(?:,? [a-z][a-z'-]*+){0,3}+\."
_FRAGMENTS = re.compile(rf"[\n.?!:](?:(?<=\n)| ){_CLIPPED}(?:[ \n]{_CLIPPED}){{2,8}}(?=\s)")
_WHOLE_SENTENCE = re.compile(
    rf"\b(?:I|[Ii]t|[Ww]e|[Hh]e|[Ss]he|[Tt]hey|[Yy]ou|{_VERB.regex}|\w+n't)\b"
    r"|\w \w+ed\b|\A\s*(?:The|An?|Nobody) \w+ \w"
)
_SENTENCE = re.compile(r"[A-Z][^.]*\.")
_SHORTENED = re.compile(r"\b(?:[A-Z]|Mr|Mrs|Ms|Dr|St|No|pp?|vol|etc|al|vs|ed)\.")
_OPENING = re.compile(rf"{_STOP}(?=([A-Z][a-z']*+ [a-z']++) [^.?!\n]{{2,70}}+[.?!])")
_NARRATES = re.compile(r"(?:I|He|She|The|If|In|For|To|A|An)\b")
_CONTENT_WORD = re.compile(r"[a-z]{4,}")
_TWO_HALVES = re.compile(
    _STOP + r"(([A-Z][a-z' -]{8,45}+)(?:, and |, but |; |\. )([A-Za-z][a-z' -]{8,45}+)\.)(?=\n)"
)


def paired_dashes(draft: Draft) -> Iterator[Place]:
    """Asides between two dashes, with the word on each side.

    Brackets are suggested where the next word shows that the sentence resumes.
    """
    text = draft.prose.text
    for first, second in (dashes for dashes in _dashes_by_clause(draft) if len(dashes) == 2):
        before, after = _word_before(text, first), _WORD_AFTER.match(text, second + 1)
        if before and after:
            aside, word = text[first + 1 : second].strip(), after[0].strip()
            fits = word in _VERB.single_words and " " in aside and "(" not in before[0] + aside
            wording = f"{before[0].strip()} ({aside}) {word}" if fits else None
            yield Place(before.start(), after.end(), wording)


def lone_dashes(draft: Draft) -> Iterator[Place]:
    """Dashes that are not one of a pair, with the word on each side.

    A comma is suggested before a word that usually follows one, such as "but".
    """
    text = draft.prose.text
    for dashes in _dashes_by_clause(draft):
        for at in dashes if len(dashes) != 2 else ():
            before, after = _word_before(text, at), _WORD_AFTER.match(text, at + 1)
            if before and after:
                fits = len(dashes) == 1 and _FOLLOWS_A_COMMA.fullmatch(after[0].strip())
                wording = f"{before[0].strip()}, {after[0].strip()}" if fits else None
                yield Place(before.start(), after.end(), wording)


@lru_cache(maxsize=2)
def _dashes_by_clause(draft: Draft) -> list[list[int]]:
    """The offsets of the dashes in running text, in groups that no full stop or colon divides."""
    text = draft.prose.text
    groups: list[list[int]] = []
    for dash in _DASH.finditer(text):
        at = dash.start()
        block = draft.prose.block_at(at)
        is_entry = at - block.start < 40 or text[block.end - 1] not in ".!?"
        is_label = block.kind != "paragraph" and is_entry and text[at - 1] == " "
        is_range = text[at - 1].isdigit() and text[at + 1].isdigit()
        if is_label or is_range or draft.speech.overlaps(at, at + 1):
            continue
        if not (groups and _in_one_clause(draft.prose, groups[-1][-1], at)):
            groups.append([])
        groups[-1].append(at)
    return groups


def _in_one_clause(prose: Prose, first: int, second: int) -> bool:
    if second - first > _LONGEST_ASIDE or _CLAUSE_END.search(prose.text, first, second):
        return False
    # In "the fox—what else?—ran", the question mark ends only the aside.
    end = second + 1 if prose.text[second - 1] == " " else second
    return len(prose.sentences_over(first, end)) == 1


def _word_before(text: str, at: int) -> re.Match[str] | None:
    return _WORD_BEFORE.search(text, max(0, at - 30), at)


def even_rhythm(draft: Draft) -> Iterator[Place]:
    """The first sentence of each run of full sentences that are all about as long."""
    text = draft.prose.text
    for block in draft.prose.blocks:
        if block.kind != "paragraph" or block.end - block.start < _RUN * 30:
            continue
        if sum(text.count(stop, block.start, block.end) for stop in ".!?") < _RUN:
            continue
        sentences = draft.prose.sentences_over(block.start, block.end)
        lengths = [len(text[start:end].split()) for start, end in sentences]
        at = 0
        while len(run := lengths[at : at + _RUN]) == _RUN:
            even = min(run) >= 6 and max(run) <= min(run) * _EVEN
            if even:
                reach = Span(sentences[at].start, sentences[at + _RUN - 1].end)
                yield Place(*sentences[at], reach=reach)
            at += _RUN if even else 1


def fragment_runs(draft: Draft) -> Iterator[Place]:
    """Three or more sentences in a row of at most four words, two of them with no verb.

    The quote runs from the first with no verb to the last.
    """
    prose = draft.prose
    for run in _FRAGMENTS.finditer("\n" + prose.text):
        start, end = run.start() + (0 if run[0][0] == "\n" else 1), run.end() - 1
        is_running_text = {prose.block_at(at).kind for at in (start, end - 1)} == {"paragraph"}
        clipped = _SENTENCE.finditer(prose.text, start, end)
        bare = [sentence for sentence in clipped if not _WHOLE_SENTENCE.search(sentence[0])]
        if is_running_text and bare[1:] and not _SHORTENED.search(prose.text, start, end):
            yield Place(bare[0].start(), bare[-1].end())


def repeated_openings(draft: Draft) -> Iterator[Place]:
    """The third of three short sentences in a row that open with the same two words."""
    prose = draft.prose
    for words, group in groupby(_OPENING.finditer("\n" + prose.text), lambda match: match[1]):
        starts = [match.start(1) - 1 for match in group][:3]
        if len(starts) < 3 or _NARRATES.match(words) or starts[2] - starts[0] > 170:
            continue
        if prose.block_at(starts[2]).kind == "paragraph":
            end = starts[2] + len(words)
            yield Place(starts[2], end, reach=Span(starts[0], end))


def mirrored_closers(draft: Draft) -> Iterator[Place]:
    """Paragraph endings whose second half repeats words of the first half in a different order."""
    prose = draft.prose
    for closer in _TWO_HALVES.finditer("\n" + prose.text):
        first, second = (
            [word.rstrip("s") for word in _CONTENT_WORD.findall(half.lower())]
            for half in closer.group(2, 3)
        )
        shared = [word for word in dict.fromkeys(first) if word in second]
        start, end = closer.start(1) - 1, closer.end(1) - 1
        if shared != sorted(shared, key=second.index) and prose.block_at(start).kind == "paragraph":
            yield Place(start, end)
