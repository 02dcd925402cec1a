"""Read a pattern's source: split it into alternatives, and bound its repeats."""

import re

LONGEST_REPEAT = 60

ATOM = re.compile(
    r"\\.|\[(?:\\.|[^\]])+\]|\((?:\?P<\w+>|\?<?[=!]|\?-?i?:|\?.)?|\{[\d,]+\}|[\w ,'-]+|."
)
_LOOKBEHIND = re.compile(r"(\(\?<[=!])([^()]*\|[^()]*)\)")


def branches(source: str) -> list[str]:
    """The top-level alternatives. Each can then be indexed, and compiled only when needed."""
    if "|" not in source or re.search(r"\\\d|\(\?P=", source):  # splitting renumbers groups
        return [source]
    if not re.search(r"[(\[\\]", source):
        return source.split("|")
    found, depth = [""], 0
    for atom in ATOM.findall(source):
        depth += (atom[0] == "(") - (atom == ")")
        if atom == "|" and not depth:
            found.append("")
        else:
            found[-1] += atom
    return found


def runnable(source: str) -> str:
    """The source with every repeat bounded, and a look-behind for each of its alternatives."""
    atoms = ATOM.findall(source)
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
