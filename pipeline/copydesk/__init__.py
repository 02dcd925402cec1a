"""copydesk grades an article with evidence and repairs only what it can quote."""

from copydesk.api import Copydesk, check, decide, queue, revise
from copydesk.core.errors import CopydeskError
from copydesk.core.result import Choice, Decision, Result

__all__ = [
    "Choice",
    "Copydesk",
    "CopydeskError",
    "Decision",
    "Result",
    "check",
    "decide",
    "queue",
    "revise",
]
