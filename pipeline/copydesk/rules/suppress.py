"""Comments that turn some rules off for part of an article: `<!-- copydesk off dash -->`."""

import re
from collections import defaultdict

from copydesk.article import Draft, Spans

_SWITCH = re.compile(r"copydesk\s+(on|off)\b([\w\s,.:-]*)")


class Suppressions:
    """Where each rule is off, at source offsets."""

    def __init__(self, draft: Draft) -> None:
        regions: dict[str, list[tuple[int, int]]] = defaultdict(list)
        off_since: dict[str, int] = {}
        for comment in draft.layout.comments:
            if switch := _SWITCH.fullmatch(comment.text):
                names = re.findall(r"\w[\w.-]*", switch[2])
                if switch[1] == "off":
                    off_since = dict.fromkeys(names, comment.start) | off_since
                    continue
                for name in off_since.keys() & (names or off_since):
                    regions[name].append((off_since.pop(name), comment.end))
        for name, start in off_since.items():
            regions[name].append((start, len(draft.text)))
        self.regions = {name: Spans(spans) for name, spans in regions.items()}

    def silence(self, rule: str, start: int, end: int) -> bool:
        """Whether the rule is off anywhere in this stretch of source."""
        return rule in self.regions and self.regions[rule].overlaps(start, end)
