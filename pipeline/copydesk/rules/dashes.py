"""Dashes inside sentences: pairs that hold an aside, and lone ones."""

import re
from collections.abc import Iterator

from copydesk.article import Draft
from copydesk.article.prose import Prose
from copydesk.rules.place import Place

# A spaced en dash is British typography, but between figures it is a range.
_DASH = re.compile(r"[—–](?:(?<=—)|(?<=\D –)(?= \D))")
_CLAUSE_END = re.compile(r"[;:]")
_WORD_BEFORE = re.compile(r"[\w'-]+[\"')%]? ?\Z")
_WORD_AFTER = re.compile(r" ?\w[\w'-]*")
_REACH = 250
_LONGEST_ASIDE = 130
# These keep their link to the sentence between commas; any other aside needs brackets.
_TAKES_COMMAS = re.compile(
    r"(?:who|whose|which|such as|including|especially|particularly|whether|though|although|"
    r"while|despite|along with|(?:[a-z]{3,}(?<!e)ed|built|known|born|made) "
    r"(?:at|by|for|from|in|on|to|with|as)) (?!.*\b(?:is|was|are|were)\b)"
)
_FOLLOWS_A_COMMA = re.compile(
    r" ?(?:and|but|yet|which|though|although|especially|particularly|including|such as|even if)"
    r" (?![^.!?\n]{0,200}[?])"
    r"| ?an? (?:\w+ )?(?:(?:fact|move|decision|trend|shift) (?:that|which)"
    r"|(?:testament|reminder) (?:to|of)) "
    r"| ?(?:one (?:that|where|in which)|(?:sometimes|often|usually) (?:in|within|by|with|for|at)"
    r"|or (?:it|you|they) (?:will|won't)|except for|regardless of|rather than|thanks to) "
)
_EXPLAINS = re.compile(
    r"(?:an?(?! lot| bit| little)|the|it|they|he|she|we|you|I)(?:'\w+)? (?!all |both )"
    r"|(?:this|these|there) (?:is|are|was|were) |(?:that|there)'s "
)
_ITEM = r"(?!(?:\w+ing|\w+ly|not?|or|and|but|like|from|with|just|only|even) )[\w-]+(?: [\w-]+){0,2}"
_LIST = re.compile(rf"{_ITEM}(?:, {_ITEM}){{1,4}},? and {_ITEM}\.?")
_ONLY = re.compile(r"(?:just|only) (?:the|an?) (?!.*\b(?:is|was|are|were|\w+ed)\b)")
_REASSURES = re.compile(r"(?:(?:But|So) d|D)on't (?:worry|panic)")
# A colon needs a whole statement before it, and after a denial would only restyle that tell.
_NO_COLON_AFTER = re.compile(
    r"\A(?:(?:And|But) )?(?i:as|when|while|if|although|though|because|since|once|whether|what)\b"
    r"|\A(?:For|After|Before) [^,]*\Z"
    r"|\b(?:is|was|are|were|be|of|to|and|but|or|that|the|an?|like|then|well|course)\Z|\b[Nn]ot\b|n't\b"
)
_EMPHATIC = re.compile(
    r"(?:and|but|or|not|no|yet|really|even|never|actual|real|on|to|of)\b|.*[()!?]"
)
_CARRIES_ON = re.compile(
    r"is|are|was|were|has|have|had|can|could|will|would|may|might|must|should|do|does|did|"
    r"(?:is|are|was|were|did|does)n't|made|became|become|took|came|gave|began|remain|"
    r"fell|spoke|held|stood|sat|ran|grew|went|led|rose|seem|require|include|provide|create|"
    r"and|but|yet|to|into|with|without|from|who|still|also|often|[a-z]{2,}[^e]ed"
)
_VERB_OR_PLURAL = re.compile(r"[a-z]{2,}(?<![iu])s")
_STARTS_A_CLAUSE = re.compile(
    r"(?:it|they|he|she|we|you|I|that|this|there)(?:'\w+)\b|(?:it|they|he|she|we|you|I) \w"
)
_STARTS_A_PHRASE = re.compile(
    r"(?:not|no|just|only|even|or|so|because|like|from|with|without|for|in|on|at|by|to|as|if|when|"
    r"while|where|whether|until|before|after|unless|all|often|maybe|perhaps|well|at least|"
    r"[a-z]{3,}(?:ly|ing|ed))\b"
)
_HAS_A_VERB = re.compile(
    r"(?:\b(?:is|are|was|were|has|have|had|will|would|can|could|do|does|did)|n't|'re|'ll|t's)\b"
)
_SUBORDINATE = re.compile(r"(?:When|While|If|Although|Though|Because) [^,]+")
_SUBJECT = re.compile(r"it|they|he|she|we|you")
_OPENS_A_CLAUSE = re.compile(
    r"\b(?:[Aa]s|[Ww]hen|[Ww]hile|[Ii]f|[Aa]lthough|[Bb]ecause|[Ss]ince)\b"
    r"|\A(?:Despite|With|In|On|For|After|Before|By|Once|Though|At|From|Given|To|\w+ing)\b"
)


def paired_dashes(draft: Draft) -> Iterator[Place]:
    """Asides between two dashes, with the word on each side."""
    text = draft.prose.text
    for dashes in _by_sentence(draft):
        if len(dashes) != 2:
            continue
        before, after = _word_before(text, dashes[0]), _WORD_AFTER.match(text, dashes[1] + 1)
        if before and after:
            aside = text[dashes[0] + 1 : dashes[1]].strip()
            lead = _CLAUSE_END.split(_around(draft.prose, dashes[0])[0])[-1]
            safe = _is_an_aside(aside, before[0].strip()) and _carries_on(lead, after[0].strip())
            # Only a reader can tell whether "with" needs a comma after brackets.
            safe = safe and (after[0].strip() != "with" or bool(_TAKES_COMMAS.match(aside)))
            wording: str | None = _without_dashes(lead, before[0].strip(), aside, after[0].strip())
            if not safe:
                wording = _likely_without_dashes(lead, before[0].strip(), aside, after[0].strip())
            yield Place(before.start(), after.end(), wording, certain=safe)


def lone_dashes(draft: Draft) -> Iterator[Place]:
    """Dashes that are not one of a pair, with the word on each side."""
    text = draft.prose.text
    for dashes in _by_sentence(draft):
        for at in dashes if len(dashes) != 2 else ():
            before, after = _word_before(text, at), _WORD_AFTER.match(text, at + 1)
            if before and after:
                sure = _mark_for(draft.prose, at)
                mark = sure or _likely_mark(draft.prose, at)
                wording = mark and f"{before[0].strip()}{mark} {after[0].strip()}"
                yield Place(before.start(), after.end(), wording, certain=bool(sure))


def _by_sentence(draft: Draft) -> Iterator[list[int]]:
    """The dashes of running text, in groups that no full stop or colon divides."""
    text = draft.prose.text
    group: list[int] = []
    for dash in _DASH.finditer(text):
        at = dash.start()
        block = draft.prose.block_at(at)
        is_entry = at - block.start < 40 or text[block.end - 1] not in ".!?"
        is_label = block.kind != "paragraph" and is_entry and text[at - 1] == " "
        if (
            is_label
            or draft.speech.overlaps(at, at + 1)
            or (text[at - 1].isdigit() and text[at + 1].isdigit())
        ):
            continue
        if group and not _in_one_clause(draft.prose, group[-1], at):
            yield group
            group = []
        group.append(at)
    if group:
        yield group


def _in_one_clause(prose: Prose, first: int, second: int) -> bool:
    if second - first > _REACH or _CLAUSE_END.search(prose.text, first, second):
        return False
    # In "the fox—what else?—ran", the question mark ends only the aside.
    end = second + 1 if prose.text[second - 1] == " " else second
    return len(prose.sentences_over(first, end)) == 1


def _around(prose: Prose, at: int) -> tuple[str, str]:
    """The dash's sentence before it and after it, as far as `_REACH` each way."""
    start, end = next(iter(prose.sentences_over(at, at + 1)), (at, at))
    return prose.text[max(start, at - _REACH) : at], prose.text[at + 1 : min(end, at + _REACH)]


def _word_before(text: str, at: int) -> re.Match[str] | None:
    return _WORD_BEFORE.search(text, max(0, at - 30), at)


def _mark_for(prose: Prose, at: int) -> str | None:
    """The comma or colon that does a lone dash's work, where one surely does."""
    lead, rest = (side.strip() for side in _around(prose, at))
    if re.search(r"—| – | --? ", lead + rest):  # it may pair with this across a colon or a quote
        return None
    if _FOLLOWS_A_COMMA.match(prose.text, at + 1):
        return ","
    if _ONLY.match(rest) and re.search(r"\b(?:was|were|is|are|had|has) (?:no|nothing)\b", lead):
        return ","
    lead = lead.rpartition("; ")[2]
    if re.search(r"[:;?()]", lead + rest) or lead.count('"') % 2 or ". " in lead:
        return None
    whole_clause = lead.count(" ") >= 5 and not _NO_COLON_AFTER.search(lead)
    if _EXPLAINS.match(rest) and (whole_clause or _REASSURES.fullmatch(lead)):
        return ":"
    return ":" if whole_clause and lead.endswith("s") and _LIST.fullmatch(rest) else None


def _likely_mark(prose: Prose, at: int) -> str | None:
    """The mark that probably does a lone dash's work."""
    lead, rest = (side.strip() for side in _around(prose, at))
    if re.search(r"—| – | --? ", lead + rest) or lead.count(" ") < 2 or "?" in rest:
        return None
    is_whole = not _OPENS_A_CLAUSE.match(lead) or ", " in lead
    if _STARTS_A_CLAUSE.match(rest):
        return ";" if is_whole else ","
    if _STARTS_A_PHRASE.match(rest) and not _HAS_A_VERB.search(rest):
        return ","
    return ":" if is_whole and ":" not in lead + rest and rest[:1].islower() else None


def _is_an_aside(words: str, before: str) -> bool:
    """Brackets would play down what is there for emphasis, as in "someone—anyone—"."""
    echoes = before.lower() in words.split()
    # A stop that the reader took for an abbreviation's may end a sentence after all.
    fits = " " in words and ". " not in words and len(words) <= _LONGEST_ASIDE
    return fits and not echoes and not _EMPHATIC.match(words) and before[-1] != ")"


def _carries_on(lead: str, after: str) -> bool:
    """Whether the sentence resumes after the second dash, which may instead start a new clause."""
    if _CARRIES_ON.fullmatch(after) or _starts_main_clause(lead, after):
        return True
    # In "When it rains—as it will—farmers wait", that dash does a comma's work too.
    return bool(_VERB_OR_PLURAL.fullmatch(after)) and not _OPENS_A_CLAUSE.search(lead)


def _starts_main_clause(lead: str, after: str) -> bool:
    return bool(_SUBORDINATE.fullmatch(lead) and _SUBJECT.fullmatch(after))


def _without_dashes(lead: str, before: str, aside: str, after: str) -> str:
    # Beside other commas, an aside between commas would read as one more item of a list.
    crowded = ", " in aside or ", " in lead[-30:] or after == "and"
    if _TAKES_COMMAS.match(aside) and not crowded:
        return f"{before}, {aside}, {after}"
    pause = "," if after in ("but", "yet") or _starts_main_clause(lead, after) else ""
    return f"{before} ({aside}){pause} {after}"


def _likely_without_dashes(lead: str, before: str, aside: str, after: str) -> str | None:
    if " " not in aside or re.search(r"[().!?]", aside) or _STARTS_A_CLAUSE.match(f"{after} is"):
        return None
    if _carries_on(lead, after):
        return _without_dashes(lead, before, aside, after)
    if _STARTS_A_CLAUSE.match(aside):
        return f"{before} ({aside}){',' * (after == 'so')} {after}"
    is_a_phrase = ", " not in aside and not _HAS_A_VERB.search(aside)
    return f"{before}, {aside}, {after}" if is_a_phrase else None
