"""Keep the shape of hard-wrapped source when its words change."""

import re


def keep_wraps(pattern: re.Pattern[str], removed: str, added: str) -> str:
    """Break the new words about where the old ones broke, so that lines keep their length."""
    for wrap in reversed(list(pattern.finditer(removed))):
        # A line that began with a dash or a number could become a list item.
        spaces = [space.start() for space in re.finditer(r"(?<=\S) (?=[^\W\d]|\Z)", added)]
        if spaces:
            at = min(spaces, key=lambda space: abs(space - wrap.start()))
            added = added[:at] + wrap[0] + added[at + 1 :]
    return added
