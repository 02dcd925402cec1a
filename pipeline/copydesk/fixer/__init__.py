"""The fixer: propose new words for quoted findings, guard them, and splice in those that stand."""

from copydesk.fixer.attempts import Attempts
from copydesk.fixer.proposals import Proposal, Repair
from copydesk.fixer.repairing import repair

__all__ = ["Attempts", "Proposal", "Repair", "repair"]
