"""copydesk grades an article with evidence and repairs only what it can quote."""

from copydesk.api import check, revise
from copydesk.errors import CopydeskError
from copydesk.result import Result

__all__ = ["CopydeskError", "Result", "check", "revise"]
