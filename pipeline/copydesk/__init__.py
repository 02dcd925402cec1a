"""copydesk grades an article with evidence and repairs only what it can quote."""

from copydesk.api import check, revise
from copydesk.core.errors import CopydeskError
from copydesk.core.result import Result

__all__ = ["CopydeskError", "Result", "check", "revise"]
