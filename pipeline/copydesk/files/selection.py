"""Turn the paths that a user names into the articles to work on, and say what was passed over."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fnmatch import translate
from functools import cache
from pathlib import Path

import yaml

from copydesk.article import Draft
from copydesk.article.discover import SUFFIXES, find_articles, has_content
from copydesk.article.formats.html import HTML_SUFFIXES
from copydesk.core.errors import CopydeskError
from copydesk.core.text import count, short_path
from copydesk.evidence.sources import listed_files
from copydesk.policy.ignored import ignored_policy
from copydesk.policy.runs import matches
from copydesk.policy.workspace import Workspace

NO_PROSE = "no prose"
_TEMPLATE = "site template"
_BUILT = "built page"
_SITE_FILE = "site file"
_OTHER_FORMAT = "other format"
_LOCK = "lock file"
_NOT_A_FILE = "not a file"
_SOURCE = "listed source"
_EXCLUDED = "excluded"
_OVERRULE = " (articles.include in the policy overrules this)"
_REMARKS = {
    NO_PROSE: "passed over {files} with no prose: {names}",
    _OTHER_FORMAT: "passed over {files} in another format: {names}; save as .docx or convert first",
    _LOCK: "passed over {files} that Word keeps as a lock: {names}",
    _NOT_A_FILE: "passed over {files} for being a pipe or a device: {names}",
    _SOURCE: "took {files} for a listed source: {names}",
    _EXCLUDED: "passed over {files} under articles.exclude: {names}",
    _TEMPLATE: "passed over {files} among a site's templates: {names}",
    _BUILT: "passed over {files} among a site's built pages: {names}" + _OVERRULE,
    _SITE_FILE: "passed over {files} outside a site's content: {names}" + _OVERRULE,
}
_DOCUMENTS = (".adoc", ".doc", ".docm", ".odt", ".pages", ".pdf", ".rmd", ".rst", ".rtf")
_MOST_NAMED = 10
_HEAD_BYTES = 100_000
_CODE = re.compile(r"<(pre|code|script|style)\b.*?(?:</\1|\Z)", re.IGNORECASE | re.DOTALL)


@dataclass
class Selection:
    """The articles to work on, and the files that were skipped, each with its reason."""

    articles: list[Path] = field(default_factory=list)
    passed_over: dict[Path, str] = field(default_factory=dict)
    found: list[Path] = field(default_factory=list)
    """Every file that was found, article or not, in order."""
    ignored_policy: list[str] = field(default_factory=list)
    """Warnings about policy settings that are ignored. A night prints these itself."""

    def with_results(self, named: Sequence[Path]) -> list[Path]:
        """Return the paths that get a result: the articles, and any `named` file with no prose.

        A script that names a file expects a result for it.
        """
        blank = {path for path in named if self.passed_over.get(path) == NO_PROSE}
        kept = {*self.articles, *blank}
        return [path for path in self.found if path in kept]

    def is_empty_by_mistake(self, named: Sequence[Path]) -> bool:
        """Whether finding no article is an error: not if a named or empty file was skipped."""
        needless = (path in named or why == NO_PROSE for path, why in self.passed_over.items())
        return not self.articles and not any(needless)

    def remarks(self) -> Iterator[str]:
        """A line for each reason, which names its files."""
        for reason, remark in _REMARKS.items():
            if paths := [path for path, why in self.passed_over.items() if why == reason]:
                names = ", ".join(map(short_path, paths[:_MOST_NAMED]))
                more = f" and {len(paths) - _MOST_NAMED:,} more" if paths[_MOST_NAMED:] else ""
                yield remark.format(files=count(len(paths), "file"), names=names + more)


def select_articles(
    paths: Sequence[Path], workspace: Workspace, out: Path | None = None, *, sift: bool = False
) -> Selection:
    """Select the named files, and the articles in the named folders.

    With `sift`, named files are filtered in the same way as files that are found in a folder.
    """
    skip = [workspace.revised, *([out] if out else [])]
    found = find_articles(paths, skip=skip, suffixes=(*SUFFIXES, *_DOCUMENTS))
    named = set() if sift else set(paths)
    any_found = not named.issuperset(found)
    is_site = cache(_is_site)
    reasons: dict[Path, str | None] = {}
    sources: set[Path] = set()
    warnings: dict[str, None] = {}
    for path in found:
        if path.name.startswith("~$"):
            reasons[path] = _LOCK
        elif path not in named:
            reasons[path] = _not_an_article(path, paths, workspace, is_site)
    for path in [*found, *(_neighbours(found) if sift else ())]:
        # A document is slow to read, so one that was named is read only in its turn.
        can_wait = path.suffix.lower() == ".docx" and not any_found
        if not reasons.get(path) and not can_wait and (draft := _readable(path)):
            if any_found:
                sources.update(listed_files(draft))
                warnings |= dict.fromkeys(ignored_policy(draft, workspace))
            reasons.update({} if has_content(draft) else {path: NO_PROSE})
    selection = Selection(found=found, ignored_policy=list(warnings))
    for path in found:
        if sources and path not in named and path.is_file() and path.resolve() in sources:
            # Nobody expects a .txt or PDF source to be an article, so skip it silently.
            if path.suffix.lower() not in (".txt", *_DOCUMENTS):
                selection.passed_over[path] = _SOURCE
        elif reason := reasons.get(path):
            selection.passed_over[path] = reason
        else:
            selection.articles.append(path)
    return selection


def _not_an_article(
    path: Path, tops: Sequence[Path], workspace: Workspace, is_site: Callable[[Path], bool]
) -> str | None:
    """Why a file that was found under one of `tops` is passed over, or None if it is not."""
    policy = workspace.policy.articles
    if policy.exclude and matches(workspace.name_of(path), policy.exclude):
        return _EXCLUDED
    if path.suffix.lower() in _DOCUMENTS:
        return _OTHER_FORMAT
    with suppress(OSError):
        if not path.is_file() and path.exists() and not path.is_dir():
            return _NOT_A_FILE
    if policy.include and matches(workspace.name_of(path), policy.include):
        return None
    if path.suffix.lower() not in (*HTML_SUFFIXES, ".docx", ".qmd"):
        return None
    top = next((top for top in tops if top in path.parents), workspace.root)
    articles = workspace.root / workspace.policy.nightly.folder
    path, top, articles = (Path(os.path.abspath(one)) for one in (path, top, articles))  # noqa: PTH100
    top = articles if path.is_relative_to(articles) and articles.is_relative_to(top) else top
    return _role_in_a_site(path, top, is_site) or _blank_page(path)


def _role_in_a_site(path: Path, top: Path, is_site: Callable[[Path], bool]) -> str | None:
    """Return why a file is part of a static site and not an article, or None.

    The patterns are in `data/sites.yaml`. Folders above `top` are not looked at.
    """
    suffix, folders = path.suffix.lower(), [f for f in path.parents if f.is_relative_to(top)]
    names = [folder.name for folder in folders[:-1]]
    if any(map(_pattern("templates").match, names)):
        return _TEMPLATE
    if any(map(_pattern("built").match, names)):
        return _SITE_FILE if suffix == ".docx" else _BUILT
    if suffix == ".qmd":
        return None
    if any(path.with_suffix(source).exists() for source in _site_data()["rendered_from"]):
        return _BUILT
    site = next((depth for depth, folder in enumerate(folders) if is_site(folder)), None)
    with suppress(OSError), path.open("rb") as file:  # a failure is reported in its turn
        head = "" if suffix == ".docx" else _CODE.sub("", file.read(_HEAD_BYTES).decode("latin-1"))
        # A site's own articles leave `<html>` to its layouts.
        if _pattern("built_marks").search(head) or (site is not None and "<html" in head.lower()):
            return _BUILT
        # Jekyll's posts use its template tags.
        is_post = path.parent.name in ("_posts", "_drafts")
        if _pattern("template_marks").search(head) and not is_post:
            return _TEMPLATE
    return None if site is None or any(map(_pattern("content").match, names[:site])) else _SITE_FILE


def _is_site(folder: Path) -> bool:
    with suppress(OSError):
        return any(_pattern("settings").match(entry.name) for entry in folder.iterdir())
    return False


@cache
def _site_data() -> dict[str, list[str]]:
    return dict(yaml.safe_load((Path(__file__).parents[1] / "data" / "sites.yaml").read_bytes()))


@cache
def _pattern(key: str) -> re.Pattern[str]:
    """Compile a list in `sites.yaml`. The `*_marks` lists hold regexes, and the rest globs."""
    entries = _site_data()[key]
    return re.compile("|".join(entries if key.endswith("marks") else map(translate, entries)), re.I)


def _blank_page(path: Path) -> str | None:
    """Return `NO_PROSE` for an empty HTML file, or else None.

    Sites keep an empty `index.html` to hide a folder's listing, so it is skipped. Other empty files
    are reported as errors.
    """
    with suppress(OSError):
        if path.suffix.lower() in (".html", ".htm") and path.stat().st_size < len("<p>a"):
            return NO_PROSE
    return None


def _readable(path: Path) -> Draft | None:
    with suppress(CopydeskError, OSError):  # it is reported in its turn
        return Draft.read(path) if path.is_file() else None  # a pipe can be read only once
    return None


def _neighbours(paths: Sequence[Path]) -> Iterator[Path]:
    """The articles that may list one of these files as a source."""
    for folder in {path.parent for path in paths if path.suffix.lower() != ".md"}:
        yield from (path for path in folder.glob("*") if path.suffix.lower() in SUFFIXES)
