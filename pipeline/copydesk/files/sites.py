"""Tell a site's templates, built pages and downloads from its articles.

Only HTML, Word and Quarto files are in doubt. `data/sites.yaml` holds the names that say which.
"""

import os
import re
from contextlib import suppress
from fnmatch import translate
from functools import cache
from pathlib import Path

import yaml

from copydesk.article import Draft
from copydesk.article.formats.html import HTML_SUFFIXES
from copydesk.article.formats.html.roles import is_built, is_template
from copydesk.core.errors import BadInput

TEMPLATE = "site template"
BUILT = "built page"
SITE_FILE = "site file"
"""A page or a download that stands outside the site's content."""

_IN_DOUBT = (*HTML_SUFFIXES, ".docx", ".qmd")
_HEAD_BYTES = 100_000


class Sites:
    """The sites that some files are in. `articles` is a folder that is known to hold articles."""

    def __init__(self, articles: Path) -> None:
        self._articles = Path(os.path.abspath(articles))  # noqa: PTH100
        self._is_site = cache(_is_site)

    def role_of(self, path: Path, top: Path) -> str | None:
        """What a file found under `top` is, if not an article. No folder above `top` counts."""
        suffix = path.suffix.lower()
        if suffix not in _IN_DOUBT:
            return None
        path, top = (Path(os.path.abspath(one)) for one in (path, top))  # noqa: PTH100
        if path.is_relative_to(self._articles) and self._articles.is_relative_to(top):
            top = self._articles
        folders = [folder for folder in path.parents if folder.is_relative_to(top)]
        names = [folder.name.lower() for folder in folders[:-1]]
        if any(map(_named("templates").match, names)):
            return TEMPLATE
        if any(map(_named("built").match, names)):
            return SITE_FILE if suffix == ".docx" else BUILT
        if suffix == ".qmd":
            return None
        if any(path.with_suffix(source).exists() for source in _lists()["rendered_from"]):
            return BUILT
        site = next((depth for depth, folder in enumerate(folders) if self._is_site(folder)), None)
        if suffix != ".docx" and (role := _role_by_contents(path, in_site=site is not None)):
            return role
        is_content = site is None or any(map(_named("content").match, names[:site]))
        return None if is_content else SITE_FILE


def _role_by_contents(path: Path, *, in_site: bool) -> str | None:
    with suppress(OSError, BadInput):  # it is reported in its turn
        with path.open("rb") as file:  # a built page may be far over the size limit
            if is_built(file.read(_HEAD_BYTES), in_site=in_site):
                return BUILT
        if path.parent.name in ("_posts", "_drafts"):  # Jekyll's posts use its template tags
            return None
        draft = Draft.read(path)
        return TEMPLATE if is_template(draft.text, lambda: draft.prose.word_count) else None
    return None


def _is_site(folder: Path) -> bool:
    with suppress(OSError):
        return any(_named("settings").match(entry.name.lower()) for entry in folder.iterdir())
    return False


@cache
def _lists() -> dict[str, list[str]]:
    lists: dict[str, list[str]] = yaml.safe_load(
        (Path(__file__).parents[1] / "data" / "sites.yaml").read_bytes()
    )
    return lists


@cache
def _named(kind: str) -> re.Pattern[str]:
    return re.compile("|".join(map(translate, _lists()[kind])))
