"""The YAML file that stands beside an article whose format has no front matter."""

import os
import re
from pathlib import Path

from copydesk.article.formats.front_matter import read_front_matter
from copydesk.article.formats.layout import FrontMatter
from copydesk.article.source import read_text
from copydesk.core.errors import BadInput

_SUFFIXES = (".docx", ".html", ".htm")
_COPYDESKS_OWN = ("policy.yaml", "art.yaml", "voice.yaml")
_FENCE = re.compile(r"^---[ \t]*(?=[\r\n]|\Z)", re.MULTILINE)


def sidecar_of(article: Path) -> Path | None:
    """For `story.docx`, the first there is of `story.docx.yaml` and `story.yaml`, or `.yml`."""
    stems = (article.name, article.stem) if article.suffix.lower() in _SUFFIXES else ()
    files = (article.with_name(stem + suffix) for stem in stems for suffix in (".yaml", ".yml"))
    return next((f for f in files if f.name not in _COPYDESKS_OWN and os.path.isfile(f)), None)  # noqa: PTH113


def read_sidecar(article: Path) -> FrontMatter:
    """What front matter would hold. A `BadInput` names a file that cannot be used."""
    if (file := sidecar_of(article)) is None:
        return FrontMatter()
    found = read_front_matter(f"---\n{_FENCE.sub('', read_text(file))}\n---\n")
    if found.error or not found.end:
        cause = found.error.partition(": ")[2] if found.error else "it is not a list of keys"
        raise BadInput(f"{file}: cannot be read as the settings of {article.name}: {cause}")
    return FrontMatter(data=found.data)
