"""Policy keys under `images`."""

from pydantic import Field

from copydesk.policy.section import Section


class ImagesPolicy(Section):
    """The image gate. Reference art needs no key: `copydesk learn art` puts it to use."""

    style: str = ""
    """The house style in words, for the vision model."""
    site_root: str | None = None
    """The folder that paths such as `/img/map.png` start from."""
    any_style: list[str] = []
    """Patterns for images, such as screenshots, that need not follow the house style."""
    max_megabytes: float = Field(default=10, gt=0, le=500)
    """A larger file goes to a person."""
    max_megapixels: float = Field(default=40, gt=0, le=170)
    """A larger image goes to a person."""
