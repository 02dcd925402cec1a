"""Find a sentence's figures, dates, names and quotations, and compare them with another's.

These are the only parts of a sentence that code can compare without understanding it.
"""

import math
import re
from dataclasses import replace
from functools import lru_cache
from itertools import zip_longest
from typing import Literal, NamedTuple

from copydesk.article import WORD
from copydesk.core.spans import Span, Spans
from copydesk.english.dates import restate
from copydesk.english.figures import CLOCK, COUNT, DATE, ORDINAL, Figure, Relation, relate
from copydesk.english.lists import word_list
from copydesk.english.names import is_also_a_word, likely_names
from copydesk.english.numbers import find_figures
from copydesk.english.words import is_ordinary
from copydesk.gates.facts.passages import CALENDAR_NAMES, REMEMBERED, Passage, terms
from copydesk.gates.facts.verdict import Claim

_SPEECH_WORDS = 4
"""A shorter quotation may be a term, a title or scare quotes."""

_CALENDAR = re.compile(rf"(?:{'|'.join(CALENDAR_NAMES)})s?", re.IGNORECASE)
_GLUED = re.compile(r"(?:/[^\W\d]+|[⁻⁰¹²³⁴-⁹]+(?:/[₀-₉]+)?| ?[¼-¾⅐-⅞]| \d/\d\b)+")
_UNKNOWN_UNIT = re.compile(r" ?([A-Za-zµμΩ]{1,4})(?!\w)")
_SIGN_BEFORE = re.compile(r"[<>≤≥±] ?\Z")
_SCALED_TABLE = re.compile(r"000|thousand|[mb]illion|(?<![a-z])(?:m|mn|bn|k)\b", re.IGNORECASE)
_SAME_UNIT = ({"pounds", "lb"}, {"pounds", "lbs"}, {"inches", "in"}, {"inch", "in"})
"""Spellings that mean something else as well, and so cannot be in the list of units."""
_NUMBER_WORDS = word_list("figures.small").words.split()
_NO_FIGURES = ("one", "first")
_SCALES = (1, 1e3, 1e6, 1e9)


class Detail(NamedTuple):
    """A figure, a date, one word of a name, or a quotation, and where its sentence has it."""

    kind: Literal["figure", "date", "name", "quotation"]
    span: Span
    text: str
    figure: Figure | None = None
    sign: str = ""
    """A sign such as "<" before a figure."""
    suffix: str = ""
    """What is written against a figure and changes it, such as "/kg", "⁶" or "¾"."""
    unit: str = ""
    """A short word after a figure that may be a unit which `find_figures` does not know."""
    next_word: str = ""
    """The word after a figure's digits."""
    scales: tuple[float, ...] = ()
    """The multipliers that a table's labels may imply for a bare number, such as 1,000."""


@lru_cache(maxsize=REMEMBERED)
def find_details(claim: Claim) -> list[Detail]:
    """Return the claim's figures, dates, names and quotations, in order."""
    # A cell's first word, and any word in a title-case heading, has a capital whatever it is.
    cells = (*claim.cell.headers, *claim.cell.row) if claim.cell else ()
    capitals = [text.partition(" ")[0] for text in cells]
    if claim.form == "headline" and not re.search(r"\b[a-z]{5}", claim.text):
        capitals = WORD.findall(claim.text)
    common = {word for word in capitals if word.isalpha() and is_also_a_word(word)}
    found = [d for d in details_in(claim.text) if d.kind != "name" or d.text not in common]
    for start, end in claim.quotations:
        if words := claim.text[start:end].strip("\"'“”‘’«» ,.;:!?—–-"):
            at = claim.text.index(words, start)
            found.append(Detail("quotation", Span(at, at + len(words)), words))
    return sorted(found, key=lambda detail: detail.span)


@lru_cache(maxsize=REMEMBERED)
def passage_details(passage: Passage) -> list[Detail]:
    """Return the figures, dates and names of a source's sentence."""
    sentence = passage.sentence
    if not sentence.in_table:
        return details_in(sentence.text)
    is_scaled = _SCALED_TABLE.search(" ".join((passage.context, *sentence.headers)))
    scales = _SCALES if is_scaled else _SCALES[:1]
    return [detail._replace(scales=scales) for detail in details_in(sentence.text)]


def is_speech(detail: Detail) -> bool:
    """Whether it is a quotation that is long enough to be somebody's words."""
    return detail.kind == "quotation" and len(detail.text.split()) >= _SPEECH_WORDS


@lru_cache(maxsize=REMEMBERED)
def details_in(text: str) -> list[Detail]:
    """Return the figures, dates and names of any text."""
    figures = [_figure(figure, text) for figure in find_figures(text)]
    taken = Spans(detail.span for detail in figures)
    found = [d for d in figures if d.text.removesuffix(f" {d.unit}").lower() not in _NO_FIGURES]
    for span in likely_names(text):
        name = text[span.start : span.end]
        if terms(name) and not taken.overlaps(*span):
            found.append(Detail("date" if _CALENDAR.fullmatch(name) else "name", span, name))
    return found


def _figure(figure: Figure, text: str) -> Detail:
    start, end = figure.amount
    if figure.kind == DATE:
        return Detail("date", figure.amount, text[start:end], figure)
    word = _UNKNOWN_UNIT.match(text, end) if figure.kind == COUNT else None
    is_unit = word and terms(word[1]) and not (word[1].islower() and is_ordinary(word[1]))
    unit = word[1] if word and is_unit else ""
    end = word.end() if word and unit else end
    glued = _GLUED.match(text, end)
    suffix = glued[0] if glued else ""
    before = _SIGN_BEFORE.search(text, max(0, start - 2), start)
    sign = before[0] if before else ""
    span = Span(start, end + len(suffix))
    after = WORD.search(text, figure.numeral.end, figure.numeral.end + 20)
    written, next_word = text[span.start : span.end], after[0].lower() if after else ""
    return Detail("figure", span, written, figure, sign, suffix.strip(), unit, next_word)


def _compare_figures(claimed: Detail, given: Detail) -> Relation:
    """Return whether a source's figure or date bears out the claim's, excludes it, or neither."""
    ours, theirs = _in_common_terms(claimed, given)
    is_other_unit = claimed.unit and given.unit and claimed.unit != given.unit
    if (claimed.sign, claimed.suffix) != (given.sign, given.suffix) or is_other_unit:
        return "open"
    if ours.kind == DATE and split_years(claimed) != split_years(given):
        return "open"
    return relate(ours, theirs)


def _in_common_terms(claimed: Detail, given: Detail) -> tuple[Figure, Figure]:
    """Return both figures, with a table's bare number taken to be in the claim's unit."""
    assert claimed.figure and given.figure
    ours, theirs = claimed.figure, given.figure
    is_same_unit = {claimed.next_word, given.next_word} in _SAME_UNIT
    is_same_unit |= {ours.kind, theirs.kind} == {ORDINAL, COUNT}
    if is_same_unit and _digits(claimed) in re.findall(r"[\d.]+", given.text.replace(",", "")):
        return ours, ours
    if given.scales and theirs.kind == COUNT and ours.kind != DATE and ours.low and theirs.low:
        gap = math.log(abs(ours.low / ours.factor / theirs.low))
        size = ours.factor * min(given.scales, key=lambda scale: abs(gap - math.log(scale)))
        low, high, step = (value * size for value in (theirs.low, theirs.high, theirs.step))
        theirs = replace(theirs, kind=ours.kind, factor=ours.factor, low=low, high=high, step=step)
    return ours, theirs


def agrees(claimed: Detail, given: Detail) -> bool:
    """Whether a source's figure, date or name bears out the claim's."""
    if claimed.figure and given.figure:
        return _compare_figures(claimed, given) == "agrees"
    return terms(claimed.text) == terms(given.text)


def may_restate(claimed: Detail, given: Detail) -> bool:
    """Whether a claim's figure or date is a source's in other terms, or near enough to round it."""
    ours, theirs = _in_common_terms(claimed, given)
    is_near = ours.kind == theirs.kind != DATE and not clashes(claimed, given)
    is_rounded = is_near and math.isclose(ours.low, theirs.low, rel_tol=0.05)
    return is_rounded or is_given(claimed, given)


def clashes(claimed: Detail, given: Detail) -> bool:
    """Whether two details of one kind cannot both be right in the same place."""
    if not (claimed.figure and given.figure):
        short, long = sorted((claimed.text.lower(), given.text.lower()), key=len)
        letters = ".*".join(map(re.escape, short[:9]))
        is_abbreviation = len(short) + 1 < len(long) and re.match(letters, long)
        is_initials = claimed.text.isupper() != given.text.isupper()
        return not (is_abbreviation or is_initials or agrees(claimed, given))
    ours, theirs = _in_common_terms(claimed, given)
    if ours.kind == theirs.kind == CLOCK:
        return ours.low != theirs.low
    has_units = all(d.unit or (d.figure and d.figure.kind != COUNT) for d in (claimed, given))
    is_other_unit = has_units and ours.kind != DATE and _digits(claimed) == _digits(given)
    if is_other_unit and (ours.kind, claimed.unit) != (theirs.kind, given.unit):
        return any(map(str.isdigit, claimed.text))
    return _compare_figures(claimed, given) == "conflicts"


def is_mistyping(claimed: Detail, given: Detail) -> bool:
    """Whether two figures in one unit have the same digits in another order, or all but one."""
    units = {d.figure and (d.figure.kind, d.figure.factor) for d in (claimed, given)}
    ours, theirs = _digits(claimed), _digits(given)
    if len(units) > 1 or ours == theirs or not (ours and theirs and clashes(claimed, given)):
        return False
    # Small numbers, and years that follow each other, are often one digit apart by chance.
    is_telling = not claimed.text.isdigit() if claimed.kind == "date" else len(ours.strip("0")) > 2
    changed = sum(a != b for a, b in zip_longest(ours[::-1], theirs[::-1]))
    return sorted(ours) == sorted(theirs) or (is_telling and changed == 1)


def measures_the_same(claimed: Detail, given: Detail) -> bool:
    """Whether two amounts in digits clash, and have one unit or count the same noun."""
    if not (claimed.figure and given.figure and _digits(claimed)):
        return False
    kind, noun = claimed.figure.kind, terms(claimed.next_word) & terms(given.next_word)
    is_alike = kind == given.figure.kind != DATE and (kind != COUNT or bool(noun))
    return is_alike and clashes(claimed, given) and not may_be_its_reverse(claimed, given)


def may_be_its_reverse(claimed: Detail, given: Detail) -> bool:
    """Whether two figures could be one fact put both ways, as 5% and -5%, or 40% and 60%."""
    total = claimed.figure.low + given.figure.low if claimed.figure and given.figure else None
    return total == 0 or (total == 100 and "%" in claimed.text + given.text)


def _digits(detail: Detail) -> str:
    return re.sub(r"[^\d.]", "", detail.text)


def in_notation(claimed: Detail, given: Detail) -> str | None:
    """Return "£4.2 million" for a claim's "£2.4 million" and a source's "£4,200,000"."""
    if claimed.kind == "date":
        is_exact = claimed.figure and claimed.figure.bound == "exact"  # and not "before 2015"
        return restate(claimed.text, given.text) if is_exact else None
    ours, theirs = _in_common_terms(claimed, given)
    shapes = {(f.kind, f.factor, f.bound, f.low == f.high, f.low > 0) for f in (ours, theirs)}
    if len(shapes) > 1 or ours.low != ours.high or ours.kind in (CLOCK, ORDINAL):
        return None
    if (claimed.unit, claimed.suffix) != (given.unit, given.suffix) or len(given.scales) > 1:
        return None
    start, end = (at - claimed.span.start for at in ours.numeral)
    numeral = claimed.text[start:end]
    if numeral.lower() in _NUMBER_WORDS[1:]:
        written = float(_NUMBER_WORDS.index(numeral.lower()))
    elif not re.fullmatch(r"\d+(?:,\d{3})*(?:\.\d+)?", numeral) or not ours.low:
        return None
    else:
        written = float(numeral.replace(",", ""))
    value = round(abs(theirs.low / ours.low) * written, 9)
    if value != round(value, 3) or (ours.scale and not 0.1 <= value < 1000):
        return None
    is_grouped = "," in numeral or value >= 10_000 or (written < 1000 and "," in given.text)
    new = f"{value:{',' * is_grouped}.3f}".rstrip("0").rstrip(".")
    if re.search(r"\.\d\d\Z", numeral) and value == round(value, 2) and not ours.scale:
        new = f"{value:{',' * is_grouped}.2f}"
    if numeral.isalpha() and value in range(len(_NUMBER_WORDS)):
        new = _NUMBER_WORDS[int(value)]
        new = new.capitalize() if numeral.istitle() else new
    return claimed.text[:start] + new + claimed.text[end:]


def compare_cells(written: str, given: str) -> tuple[Relation, str | None]:
    """Compare the figure in an article's cell with the one in a source's cell.

    Returns their relation and, if they conflict, the article's cell with its figure corrected.
    """
    ours, theirs = (find_details(Claim(cell)) for cell in (written, given))
    if len(ours) != 1 or len(theirs) != 1 or not (ours[0].figure and theirs[0].figure):
        return "open", None
    claimed, source = ours[0], theirs[0]._replace(scales=(1,))
    relation = _compare_figures(claimed, source)
    mend = in_notation(claimed, source) if relation == "conflicts" else None
    return relation, mend and written.replace(claimed.text, mend)


def split_years(date: Detail) -> str:
    """Return "24" for a date such as "2023/24", or "" for any other kind of date."""
    return date.text[5:] if re.fullmatch(r"\d{4}[–/-]\d\d", date.text) else ""


def is_given(claimed: Detail, given: Detail) -> bool:
    """Whether the source has the figure, even if with another bound or as one end of a range."""
    ours, theirs = _in_common_terms(claimed, given)
    ends = {theirs.low, theirs.high, theirs.other}
    exact = replace(ours, bound="exact")
    is_same = ours.kind == theirs.kind and ours.low in ends and ours.high in ends
    claimed, given = claimed._replace(sign=""), given._replace(sign="")
    if is_same:
        claimed, given = claimed._replace(figure=exact), given._replace(figure=exact)
    return _compare_figures(claimed, given) == "agrees"
