"""Policy keys under `word`."""

from copydesk.policy.section import Section


class WordPolicy(Section):
    """How a Word document is delivered."""

    clean_copy: bool = False
    """Whether copydesk's changes are accepted in it, and its comments left out."""
