"""A person's part: the queue of halted drafts, and their decisions on them."""

from copydesk.review.answer import Answer
from copydesk.review.decide import AlreadyDecided, decide
from copydesk.review.queue import current, kept_text, waiting

__all__ = ["AlreadyDecided", "Answer", "current", "decide", "kept_text", "waiting"]
