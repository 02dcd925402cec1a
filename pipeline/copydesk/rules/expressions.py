"""Read a pattern's source: its alternatives, the words it needs, and a bound on its repeats."""

import re
from collections.abc import Iterator
from functools import cache

LONGEST_REPEAT = 60

_ATOM = re.compile(
    r"\\.|\[(?:\\.|[^\]])+\]|\((?:\?P<\w+>|\?<?[=!]|\?-?i?:|\?.)?|\{[\d,]+\}|[\w ,'-]+|."
)
_LOOKBEHIND = re.compile(r"(\(\?<[=!])([^()]*\|[^()]*)\)")
REFERS_BACK = re.compile(r"\\\d|\(\?P=")
_LITERAL = re.compile(r"[A-Za-z0-9 ,'-]+")


@cache
def atoms_of(source: str) -> tuple[str, ...]:
    """The source's escapes, classes, brackets, repeats and runs of plain text."""
    return tuple(_ATOM.findall(source))


def branches(source: str) -> list[str]:
    """The top-level alternatives. Each can then be indexed, and compiled only when needed."""
    if "|" not in source or REFERS_BACK.search(source):  # splitting renumbers groups
        return [source]
    if not re.search(r"[(\[\\]", source):
        return source.split("|")
    opener = "^" if source.startswith("^") else ""  # so that the branch's atoms are in the cache
    atoms = atoms_of(source.removeprefix(opener))
    found, depth, start = [], 0, 0
    for at, atom in enumerate(atoms):
        if atom[0] in "()":
            depth += 1 if atom[0] == "(" else -1
        elif atom == "|" and not depth:
            found.append("".join(atoms[start:at]))
            start = at + 1
    found.append("".join(atoms[start:]))
    return [opener + found[0], *found[1:]]


def has_its_words(source: str, lowered: str) -> bool:
    """False if the text lacks words that any match needs. It is far cheaper than compiling."""
    atoms = atoms_of(source)
    return _group_has_its_words(zip(atoms, [*atoms[1:], ""], strict=False), lowered)[0]


def _group_has_its_words(atoms: Iterator[tuple[str, str]], lowered: str) -> tuple[bool, str]:
    """Whether some alternative of a group could match, and the atom that follows the group."""
    possible = [True]
    for atom, following in atoms:
        if atom == ")":
            return any(possible), following
        if atom == "|":
            possible.append(True)
        elif atom[0] == "(":
            inner, repeat = _group_has_its_words(atoms, lowered)
            needed = atom in ("(", "(?:") and not repeat.startswith(("?", "*", "{"))
            possible[-1] &= inner or not needed
        elif possible[-1] and _LITERAL.fullmatch(atom):
            words = atom[:-1] if following.startswith(("?", "*", "{")) else atom
            possible[-1] = words.lower() in lowered
    return any(possible), ""


def runnable(source: str) -> str:
    """The source with every repeat bounded, and a look-behind for each of its alternatives."""
    atoms = list(atoms_of(source))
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
