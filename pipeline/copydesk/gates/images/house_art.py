"""The profile of a publication's reference art, and its file."""

from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from copydesk.policy.load import load_yaml
from copydesk.policy.section import Section
from copydesk.policy.workspace import Workspace

PROFILE_FILE = "art.yaml"
COPIES_FOLDER = "art-references"


class TypicalValue(Section):
    """The reference images' typical value for one measure, and how much they vary."""

    typical: float = Field(ge=-100, le=100)
    spread: float = Field(ge=0.001, le=100)


class Palette(Section):
    """The references' main colours."""

    reuse: float = Field(ge=0, lt=1)
    """The share of one reference's colours that another also uses."""
    colours: list[Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")]] = Field(min_length=1)


class ArtProfile(Section):
    """All that is needed to compare an image with the reference art."""

    version: Literal[1]
    limit: float
    """The distance beyond which an image is off-style."""
    references: list[Annotated[str, Field(pattern=r"^\w[\w.-]*$")]]
    """The names of the reduced copies."""
    measures: dict[str, TypicalValue]
    palette: Palette


class HouseArt(NamedTuple):
    """A profile, and where it is kept."""

    file: Path
    profile: ArtProfile

    @property
    def references(self) -> list[Path]:
        """The reduced copies that are still there. Links are not followed."""
        copies = (self.file.parent / COPIES_FOLDER / name for name in self.profile.references)
        return [copy for copy in copies if copy.is_file() and copy.resolve() == copy]


def profile_files(image: Path, workspace: Workspace) -> list[Path]:
    """Where a profile for this image may be, nearest first, up to the workspace's own."""
    folders = [folder for folder in image.parents if folder.is_relative_to(workspace.root)]
    return [folder / PROFILE_FILE for folder in folders or [workspace.root]]


def house_art_for(image: Path, workspace: Workspace) -> HouseArt | None:
    """The nearest profile, so that a folder of portraits or diagrams may have its own."""
    file = next((file for file in profile_files(image, workspace) if file.is_file()), None)
    return HouseArt(file, load_yaml(file, ArtProfile)) if file else None
