"""Read a pattern's source: split it, bound its repeats, and tell which words it can start with."""

import re
from functools import lru_cache

LONGEST_REPEAT = 60
TOKEN = re.compile(r"\w+|\S")

_ATOM = re.compile(
    r"\\.|\[(?:\\.|[^\]])+\]|\((?:\?P<\w+>|\?<?[=!]|\?-?i?:|\?.)?|\{[\d,]+\}|[\w ,'-]+|."
)
_PLAIN = re.compile(r"[\w ,'-]+")
_LETTER_CHOICE = re.compile(r"\[-?[\w ,.!]{1,4}\]")
_LOOKBEHIND = re.compile(r"(\(\?<[=!])([^()]*\|[^()]*)\)")
_UNKNOWN = "\0"
"""Ends an opening whose next character cannot be told."""


def lower(text: str) -> str:
    """Lower case that keeps every offset: only a dotted capital I would grow."""
    return text.replace("İ", "i").lower()


def branches(source: str) -> list[str]:
    """The top-level alternatives. Each can then be indexed, and compiled only when needed."""
    if "|" not in source or re.search(r"\\\d|\(\?P=", source):  # splitting renumbers groups
        return [source]
    found, depth = [""], 0
    for atom in _ATOM.findall(source):
        depth += (atom[0] == "(") - (atom == ")")
        if atom == "|" and not depth:
            found.append("")
        else:
            found[-1] += atom
    return found


def runnable(source: str) -> str:
    """The source with every repeat bounded, and a look-behind for each of its alternatives."""
    atoms = _ATOM.findall(source)
    for at, atom in enumerate(atoms):
        possessive = at and atom == "+" and atoms[at - 1][0] in "{?"
        if not possessive and (atom in ("*", "+") or atom.endswith(",}")):
            least = int({"*": "0", "+": "1"}.get(atom) or atom[1:-2] or "0")
            atoms[at] = f"{{{least},{least + LONGEST_REPEAT}}}"
    return _LOOKBEHIND.sub(_one_each, "".join(atoms))


def _one_each(lookbehind: re.Match[str]) -> str:
    opener, options = lookbehind.groups()
    joiner = "|" if opener == "(?<=" else ""
    return "(?:" + joiner.join(f"{opener}{option})" for option in options.split("|")) + ")"


def first_tokens(source: str) -> set[tuple[str, str]]:
    """The first two tokens that a match can have. One that cannot be told is empty."""
    if _PLAIN.fullmatch(source):
        return {_tokens_of(lower(source))}
    return set(map(_tokens_of, _group(_ATOM.findall(source)[::-1], {""})))


@lru_cache(maxsize=4096)
def _tokens_of(opening: str) -> tuple[str, str]:
    tokens = TOKEN.findall(opening)
    if opening.endswith(_UNKNOWN):
        unfinished = opening[-2:-1].isalnum() or opening[-2:-1] == "_"
        del tokens[-1 - unfinished :]
    first, second, *_ = *tokens, "", ""
    return ("", "") if opening.startswith(" ") else (first, second)


def _group(atoms: list[str], before: set[str]) -> set[str]:
    """Spell out how a match can begin, consuming `atoms` (last first) to the end of the group."""
    done: set[str] = set()
    openings = before
    while atoms and (atom := atoms.pop()) != ")":
        if atom == "|":
            done, openings = done | openings, before
        elif atom.startswith(("(?=", "(?!", "(?<")):
            _skip_group(atoms)
        elif atom != r"\b":
            openings = _step(atom, atoms, openings)
    return done | openings


def _skip_group(atoms: list[str]) -> None:
    depth = 1
    while depth and atoms:
        atom = atoms.pop()
        depth += (atom[0] == "(") - (atom == ")")


def _step(atom: str, atoms: list[str], openings: set[str]) -> set[str]:
    growing = {opening for opening in openings if not opening.endswith(_UNKNOWN)}
    if not growing:
        if atom[0] == "(":
            _skip_group(atoms)
        return openings
    without = growing  # the openings if a quantifier leaves this atom out
    if atom[0] == "(":
        grown = _group(atoms, growing)
    elif _LETTER_CHOICE.fullmatch(atom):
        grown = {opening + lower(letter) for opening in growing for letter in atom[1:-1]}
    elif atom[0] == "\\" and not atom[1].isalnum():
        grown = _extend(growing, atom[1])
    elif atom[0] in "\\[.^$?*+{":
        grown = {opening + _UNKNOWN for opening in growing}
    else:
        without, grown = _extend(growing, atom[:-1]), _extend(growing, atom)
    if atoms and atoms[-1] == "?":
        atoms.pop()
        grown |= without
    elif atoms and atoms[-1][0] in "*+{":
        grown = {opening.rstrip(_UNKNOWN) + _UNKNOWN for opening in without}
    return (openings - growing) | grown


def _extend(openings: set[str], literal: str) -> set[str]:
    longer = (opening + lower(literal) for opening in openings)
    return {t + _UNKNOWN if t.count(" ") > 1 and t[-1] != _UNKNOWN else t for t in longer}
