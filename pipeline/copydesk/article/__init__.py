"""Articles: bytes to text and back, the prose map with its offsets, and finding a quote."""

from copydesk.article.draft import Draft
from copydesk.article.prose import OBJECT, WORD, Block, Prose
from copydesk.core.spans import Span, Spans

__all__ = ["OBJECT", "WORD", "Block", "Draft", "Prose", "Span", "Spans"]
