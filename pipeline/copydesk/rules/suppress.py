"""Comments that turn some rules off for part of an article: `<!-- copydesk off dash -->`."""

import re
from collections import defaultdict

from copydesk.article import Draft, Spans

_SWITCH = re.compile(r"(?:<!--|\{/\*)\s*copydesk\s+(on|off)\b([\w\s,.:-]*?)(?:-->|\*/\})")


class Suppressions:
    """Where each rule is off, at source offsets."""

    def __init__(self, draft: Draft) -> None:
        regions: dict[str, list[tuple[int, int]]] = defaultdict(list)
        off_since: dict[str, int] = {}
        for mask in draft.layout.masks:
            if mask.kind == "comment" and (
                switch := _SWITCH.match(draft.text, mask.start, mask.end)
            ):
                names = re.findall(r"\w[\w.-]*", switch[2])
                if switch[1] == "off":
                    off_since = dict.fromkeys(names, mask.start) | off_since
                    continue
                for name in off_since.keys() & (names or off_since):
                    regions[name].append((off_since.pop(name), mask.end))
        for name, start in off_since.items():
            regions[name].append((start, len(draft.text)))
        self.regions = {name: Spans(spans) for name, spans in regions.items()}

    def silence(self, rule: str, start: int, end: int) -> bool:
        """Whether the rule is off anywhere in this stretch of source."""
        return rule in self.regions and self.regions[rule].overlaps(start, end)
