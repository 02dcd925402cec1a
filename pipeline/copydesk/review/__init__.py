"""A person's part: the queue of halted drafts, and their decisions on them."""

from copydesk.review.answer import Answer
from copydesk.review.decide import AlreadyDecided, check_open, decide, job_of
from copydesk.review.queue import current, kept_text, waiting

__all__ = [
    "AlreadyDecided",
    "Answer",
    "check_open",
    "current",
    "decide",
    "job_of",
    "kept_text",
    "waiting",
]
