"""The voice profile, and its file."""

from functools import lru_cache
from math import sqrt
from pathlib import Path
from typing import Annotated, Literal

import yaml
from pydantic import Field, field_validator

from copydesk.article import Draft, Spans
from copydesk.article.source import read_bytes
from copydesk.core.files import write_atomically
from copydesk.core.result import Finding
from copydesk.policy.load import load_yaml
from copydesk.policy.save import commented_yaml
from copydesk.policy.section import Section
from copydesk.policy.workspace import Workspace
from copydesk.rules.pack import built_in
from copydesk.rules.voice.markers import marker_levels
from copydesk.rules.voice.sentences import Lines, Sentences, off_voice_sentences, only_known

Rate = Annotated[float, Field(ge=0, le=1e6)]
Spread = Annotated[float, Field(ge=0.001, le=1e6)]

_QUICK_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_COMMENTS = {
    "version": "The house voice, from `copydesk learn voice`. Delete this file to stop using it.",
    "habits": "Rules that the house's own articles set off, per 1,000 words.\n"
    "A draft is not charged for them up to about this rate. Delete a line to be charged again.\n"
    "A cliché is charged even if it is listed. `copydesk rules ID` explains a rule.",
    "sentences": "Lengths in words, and how many of the house's sentences show each trait.\n"
    "A draft can be charged for a trait that under 1% of them show. Delete its line to allow it.",
    "markers": "What most sets the house apart, strongest first. Each line gives the house's\n"
    "typical rate per 1,000 tokens, the usual rate in such writing, and how much articles vary.\n"
    "They make up voice_match, which costs no points.\n"
    "<word>, <Name> and <-ing> stand for any word of that shape, …ise for a word's ending,\n"
    "[link] for formatting, and ¶ for a paragraph break.",
}


class Voice(Section):
    """All that is needed to compare a draft with a publication's own writing."""

    version: Literal[1]
    articles: int
    words: int
    habits: Annotated[dict[str, Rate], Lines] = {}
    """The house's rate per 1,000 words, by rule id."""
    sentences: Sentences
    markers: Annotated[dict[str, tuple[Rate, Rate, Spread]], Lines] = {}

    @field_validator("habits")
    @classmethod
    def _are_rules(cls, habits: dict[str, float]) -> dict[str, float]:
        only_known(habits, built_in(), "rule")
        return habits

    def match(self, draft: Draft) -> float:
        """From 0 to 1: whether the draft departs from usual writing in the way the house does.

        It is the cosine between the two departures, rescaled so that 0.5 means unrelated.
        """
        levels = marker_levels(draft.prose)
        both = house_norm = draft_norm = 0.0
        for marker, (house_rate, usual_rate, spread) in self.markers.items():
            house = (sqrt(house_rate) - sqrt(usual_rate)) / spread
            here = (levels.get(marker, 0) - sqrt(usual_rate)) / spread
            both += house * here
            house_norm += house * house
            draft_norm += here * here
        return round(0.5 + 0.5 * both / (sqrt(house_norm * draft_norm) or 1), 4)

    def off_voice(self, draft: Draft, charged: Spans | None = None) -> list[Finding]:
        """The sentences that the house would not have written."""
        return off_voice_sentences(draft, self.sentences, charged or Spans())


def voice_file(workspace: Workspace) -> Path:
    """Where the profile is, whether or not there is one."""
    return workspace.root / "voice.yaml"


def load_voice(workspace: Workspace) -> Voice | None:
    """The workspace's profile, if it has one. It is read again only when the file changes."""
    path = voice_file(workspace)
    if not path.is_file():
        return None
    status = path.stat()
    return _read(path, status.st_mtime_ns, status.st_size)


@lru_cache(maxsize=8)
def _read(path: Path, _modified: int, _size: int) -> Voice:
    try:  # the pure Python loader takes over a tenth of a second on so long a table
        return Voice.model_validate(yaml.load(path.read_bytes(), _QUICK_LOADER))
    except (OSError, ValueError, yaml.YAMLError):
        return load_yaml(path, Voice)  # knows more encodings, and names the line of a mistake


def save_voice(voice: Voice, workspace: Workspace) -> Path | None:
    """Write the profile. Returns a backup of the old one, if it differed and so may hold edits."""
    path, new = voice_file(workspace), commented_yaml(voice, _COMMENTS).encode()
    copy = None
    if path.is_file() and (old := read_bytes(path)) != new:
        copy = path.with_name("voice.previous.yaml")
        write_atomically(copy, old)
    write_atomically(path, new)
    return copy
