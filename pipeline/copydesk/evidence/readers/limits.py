"""How large a source may be. Readers stop as soon as they see that one is larger."""

from copydesk.core.errors import BadInput

MAX_BYTES = 20_000_000
MAX_CHARACTERS = 2_000_000
MAX_PAGES = 1_000
MAX_CELLS = 100_000
MAX_UNZIPPED_BYTES = 100_000_000


def refuse_above(limit: int, size: int, unit: str, name: str) -> None:
    """Raise `BadInput` if the source called `name` is over a limit."""
    if size > limit:
        advice = "list only the part that the article draws on"
        raise BadInput(f"{name}: has more than {limit:,} {unit}; {advice}")
