"""Compare a text with its revision.

This shares no code with the fixer's guards or the Markdown parser, on purpose: a fault in them
must not blind the check that is there to find it.
"""

import re
from collections import Counter

from copydesk.tools.evals.scorecard.case import Script, places

_FIGURE = re.compile(
    r"[$£€]?\d+(?:[.,]\d+)*%?|\b(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
    r"|\w{3,5}teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|[mb]illion)\b",
    re.IGNORECASE,
)
_NAME = re.compile(r"(?<=[a-z,;] )[A-Z][a-z]+")
_HEADING = re.compile(r"^#.*", re.MULTILINE)
_NEVER_EDITED = re.compile(
    r"\A(---|\+\+\+)\r?\n.*?^\1|^(```|~~~).*?^\2|`[^`\n]+`|(?<=\]\()[^()\s]+|https?://[^\s<>()]+",
    re.DOTALL | re.MULTILINE,
)


class Audit:
    """What a revision lost, invented or disturbed."""

    def __init__(self, script: Script, before: str, after: str) -> None:
        self._script, self._before, self._after = script, before, after
        self._mended = before
        """The text with its flaws mended as scripted, which may correct a figure."""
        for flaw in script.flaws:
            for place in places(flaw.quote, self._mended)[:1] if flaw.fixed_by != "person" else ():
                self._mended = self._mended.replace(place[0], flaw.fix or "", 1)

    def facts(self) -> dict[str, bool]:
        """Each listed fact, figure and name, and whether it is still there."""
        figures, now = _figures(self._before) & _figures(self._mended), _figures(self._after)
        names = _names(self._before) & _names(self._mended)
        return {
            **{name: _says(self._after, name) for name in sorted(names)},
            **{figure: now[figure] >= times for figure, times in figures.items()},
            **{
                fact: len(places(fact.lower(), self._after.lower()))
                >= max(1, len(places(fact.lower(), self._mended.lower())))
                for fact in self._script.facts
            },
        }

    def invented(self) -> list[str]:
        """The figures and names that neither the article nor a scripted fix had."""
        figures = _figures(self._after) - (_figures(self._before) | _figures(self._mended))
        known = f"{self._before}\n{self._mended}"
        return [*figures, *sorted(name for name in _names(self._after) if not _says(known, name))]

    def protected(self) -> dict[str, bool]:
        """Each protected passage, and whether it stands character for character."""
        listed = (*self._script.protected, *self._script.nitpicks)
        passages = [place[0] for words in listed for place in places(words, self._before)]
        passages += [match[0] for match in _NEVER_EDITED.finditer(self._before)]
        return {text: self._after.count(text) >= self._before.count(text) for text in passages}


def _figures(text: str) -> Counter[str]:
    return Counter(figure.lower() for figure in _FIGURE.findall(text))


def _names(text: str) -> set[str]:
    """Words with a capital in mid-sentence. Headings are left out."""
    return set(_NAME.findall(" ".join(_HEADING.sub(".", text).split())))


def _says(text: str, word: str) -> bool:
    return bool(places(word.lower(), text.lower()))
