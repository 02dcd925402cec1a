"""What more a format must do if its file holds much besides the draft's text, as Word's does."""

from abc import ABC, abstractmethod

from copydesk.core.result import Edit
from copydesk.core.spans import Span


class Container(ABC):
    """A `Format` that is made for one version, from the original file and the edits since.

    Its `layout` and `write` raise `DoesNotFit` if those edits cannot be made in the file.
    """

    @abstractmethod
    def obstacle(self, edit: Edit) -> str | None:
        """Why the edit cannot be placed safely, if so. It completes "It ..."."""

    @abstractmethod
    def place_of(self, offset: int) -> str:
        """Where a person would look for an offset, as the file has no lines."""

    @abstractmethod
    def was_rejected(self, span: Span) -> bool:
        """Whether the file went out with an edit to these words, and came back without it."""

    @abstractmethod
    def retyped(self, text: str) -> bytes:
        """The file, changed so that it reads as a text that a person typed."""

    @abstractmethod
    def clean_copy(self) -> bytes:
        """The file with the edits made, and no sign of them or of any finding."""
