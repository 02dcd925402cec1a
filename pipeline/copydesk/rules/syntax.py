"""Turn a pattern into regexes that take linear time, and find the text that each can start with.

Both jobs work on the tree from Python's own regex parser, in which a sequence is a list of
`(operator, argument)` pairs. That parser is private to `re`, so no other module touches it.
"""

import _sre  # type: ignore[import-not-found]
import re
from array import array
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from re import _compiler, _parser  # type: ignore[attr-defined]
from typing import Any

LONGEST_REPEAT = 60
"""How many more times than its minimum a `*`, `+` or `{n,}` may repeat."""
_MOST_OPENINGS = 40
"""Once an alternative has this many openings, they are not spelt out any further."""

_WORD_START = _parser.parse(r"(?!(?<=\w)\w)").data
_WORD_END = _parser.parse(r"(?!(?<=\w)-?\w)").data
_REPEATS = (_parser.MAX_REPEAT, _parser.MIN_REPEAT, _parser.POSSESSIVE_REPEAT)
_LOOKAROUNDS = (_parser.ASSERT, _parser.ASSERT_NOT)

Tree = Any
Program = tuple[int, bytes, int, dict[str, int]]
"""A regex as the engine runs it: its flags, its code, and the count and names of its groups."""


def lower(text: str) -> str:
    """Lower case that keeps every offset: only a dotted capital I would grow."""
    return text.replace("İ", "i").lower()


@lru_cache(maxsize=4096)  # policies share the built-in patterns
def alternatives(pattern: str) -> list["Alternative"]:
    """The parts of a pattern between its top-level `|` signs."""
    # With an empty last alternative, the parser finds no common prefix to take out of the others.
    [(_, (_, trees))] = _parser.parse(f"{pattern}|", int(re.IGNORECASE))
    return [_alternative(tree) for tree in trees[:-1]]


@dataclass(eq=False)
class Alternative:
    """One top-level alternative of a pattern."""

    starts_sentence: bool
    openings: tuple[str, ...]
    """Every match starts with one of these: `it('s| is) \\w+` has "it's " and "it is "."""
    first_word_varies: bool
    """Whether the first word is not spelt out in full, as in `utiliz\\w+`."""
    program: Program | Callable[[], Program]
    """Its compiled form, or how to make that. Most alternatives are never needed."""

    @cached_property
    def regex(self) -> re.Pattern[str]:
        """It matches whole words in any case."""
        flags, code, groups, names = self.as_data()[-1]
        by_number = {number: name for name, number in names.items()}
        named = tuple(map(by_number.get, range(groups)))
        regex: re.Pattern[str] = _sre.compile(
            None, flags, array("I", code).tolist(), groups - 1, names, named
        )
        return regex

    def as_data(self) -> tuple[bool, tuple[str, ...], bool, Program]:
        """The fields as plain values."""
        program = self.program() if callable(self.program) else self.program
        return self.starts_sentence, self.openings, self.first_word_varies, program


def _alternative(tree: Tree) -> Alternative:
    starts_sentence = tree.data[:1] == [(_parser.AT, _parser.AT_BEGINNING)]
    tree = tree[1:] if starts_sentence else tree
    unfinished: list[str] = []
    openings: list[str] = []
    for opening in sorted(map(lower, _spell(tree, [""], unfinished) + unfinished)):
        if not openings or not opening.startswith(openings[-1]):
            openings.append(opening)
    first_word_varies = any(re.fullmatch(r"\w*", opening) for opening in unfinished)
    return Alternative(starts_sentence, tuple(openings), first_word_varies, lambda: _compile(tree))


def _compile(tree: Tree) -> Program:
    state, items = tree.state, [*_WORD_START, *_runnable(tree), *_WORD_END]
    code = _compiler._code(_parser.SubPattern(state, items), 0)
    return int(state.flags), array("I", code).tobytes(), state.groups, dict(state.groupdict)


def _spell(tree: Tree, texts: list[str], partial: list[str]) -> list[str]:
    """Extend each text in every way that the tree can match.

    A text that meets something with no fixed spelling, such as `\\w+`, moves to `partial`.
    """
    for operator, argument in tree.data:
        if not texts:
            break
        if operator is _parser.LITERAL:
            texts = [text + chr(argument) for text in texts]
        elif operator is _parser.AT or operator in _LOOKAROUNDS:
            continue
        elif len(texts) < _MOST_OPENINGS and (choices := _choices(tree, operator, argument)):
            texts = [longer for choice in choices for longer in _spell(choice, texts, partial)]
        else:
            partial += texts
            return []
    return texts


def _choices(tree: Tree, operator: Any, argument: Any) -> list[Tree]:
    """What `(a)`, `a|b`, `a?` or `[ab]` can match, and nothing for any other item."""
    if operator is _parser.SUBPATTERN:
        return [argument[-1]]
    if operator is _parser.BRANCH:
        return list(argument[1])
    if operator in _REPEATS and argument[:2] == (0, 1):
        return [argument[2], tree[:0]]
    if operator is _parser.IN and all(kind is _parser.LITERAL for kind, _ in argument):
        return [_parser.SubPattern(tree.state, [letter]) for letter in argument]
    return []


def _runnable(node: Any) -> Any:
    """A copy of a tree, or of any part of one, with repeats bounded and look-behinds split."""
    if isinstance(node, _parser.SubPattern):
        return _parser.SubPattern(node.state, [_runnable_item(*item) for item in node.data])
    return type(node)(map(_runnable, node)) if isinstance(node, list | tuple) else node


def _runnable_item(operator: Any, argument: Any) -> tuple[Any, Any]:
    argument = _runnable(argument)
    if operator in _REPEATS and argument[1] is _parser.MAXREPEAT:
        least, _, repeated = argument
        return operator, (least, least + LONGEST_REPEAT, repeated)
    if operator in _LOOKAROUNDS and argument[0] < 0:
        return operator, _look_behind(argument[1])
    return operator, argument


def _look_behind(tree: Tree) -> tuple[int, Tree]:
    """`re` wants a look-behind of one width, so `(?<=a|bc)` becomes `(?=(?<=a)|(?<=bc))`."""
    if not tree.data or tree[-1][0] is not _parser.BRANCH:
        return -1, tree
    *shared, (_, (_, options)) = tree.data

    def sequence(*items: Any) -> Tree:
        return _parser.SubPattern(tree.state, list(items))

    each = [sequence((_parser.ASSERT, (-1, sequence(*shared, *option)))) for option in options]
    return 1, sequence((_parser.BRANCH, (None, each)))
