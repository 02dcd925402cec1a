"""Small copies of the images that the images gate opened, to go inside the page."""

import base64
from functools import lru_cache
from pathlib import Path

from copydesk.errors import BadInput
from copydesk.result import Result

_IMAGE_SIZE, _REFERENCE_SIZE = 480, 160
_MOST_IMAGES, _MOST_REFERENCES = 40, 12


def pictures_of(result: Result) -> dict[str, str]:
    """Each image's data, by its path as the article writes it."""
    gate = result.gates.get("images")
    opened = [image for image in gate.metrics.get("images", ()) if image["file"]] if gate else []
    sources = {
        image["path"]: _source(image["file"], _IMAGE_SIZE) for image in opened[:_MOST_IMAGES]
    }
    return {path: source for path, source in sources.items() if source}


def references_of(result: Result) -> list[str]:
    """The data of the reference art that the images were compared with."""
    gate = result.gates.get("images")
    files = gate.metrics.get("references", [])[:_MOST_REFERENCES] if gate else []
    return [source for file in files if (source := _source(file, _REFERENCE_SIZE))]


def _source(file: str, size: int) -> str | None:
    try:
        return _data_address(file, size, Path(file).stat().st_mtime_ns)
    except (OSError, BadInput):  # it has gone or changed since it was graded
        return None


@lru_cache(maxsize=64)  # a batch shows the same references in every report
def _data_address(file: str, size: int, modified: int) -> str:
    from copydesk.gates.images.pictures import media_type, thumbnail

    data = thumbnail(file, size)
    return f"data:{media_type(data)};base64,{base64.b64encode(data).decode()}"
