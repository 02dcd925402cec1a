"""Where an article lives. An `Origin` lists articles, reads them, and delivers or withdraws a text.

Everything else knows an article by its name, such as `articles/news.md`, and by its version. To add
a place, subclass `Origin` and put the class in `ORIGINS`.
"""

import hashlib
import os
import re
import stat
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from copydesk.article import Draft
from copydesk.article.formats import POST
from copydesk.article.formats.layout import IMAGE_SUFFIX
from copydesk.article.source import read_bytes, read_stream
from copydesk.core.errors import BadInput, CopydeskError, StoreError
from copydesk.core.files import clear_leftovers, write_atomically
from copydesk.core.text import short_path
from copydesk.evidence.sources import listed
from copydesk.files.selection import Selection, select_articles
from copydesk.files.wordpress import post_versions, read_post, site_of, with_images
from copydesk.policy.workspace import STDIN, Workspace

PIPED = str(STDIN)
"""The name that all articles from standard input share, so they have no history."""
UPLOADS = "uploads"
_UPLOAD = re.compile(rf"{UPLOADS}/\d{{8}}-[0-9a-f]{{8}}/[^/]+")
_NOT_A_SOURCE = re.compile(rf"^\.|(?:{IMAGE_SUFFIX}|\.ya?ml)$", re.IGNORECASE)
_EDIT_LINK = re.compile(r"https?:/(?P<site>.+)/wp-admin/post\.php\?(?:.*&)?post=(?P<id>\d+)")
"""A post's edit link, once `Path` has merged its slashes."""

Ref = Path | str
"""A path as a user gave it, from the current folder; or as text, an article's name."""


@dataclass(frozen=True)
class Article:
    """An article as it was read."""

    name: str
    draft: Draft
    version: str
    """Changes whenever the article does."""


@dataclass(frozen=True)
class Destination:
    """Where a passed text goes: `out` replaces the `revised` folder, and `write` the source."""

    out: Path | None = None
    write: bool = False


class Delivered(NamedTuple):
    """What a delivery did."""

    file: Path | None
    """Where the text is, if that is a file."""
    version: str | None = None
    """The article's new version, if the text was written into the article itself."""
    note: str = ""
    """Where the text went, if that is not a file."""


@dataclass(frozen=True)
class Origin(ABC):
    """A kind of place where articles live, such as files on disk or a WordPress site.

    The default methods suit a place that is not a file system.
    """

    workspace: Workspace

    @abstractmethod
    def name(self, ref: Ref) -> str | None:
        """The article's name, or None if it is not one of this origin's."""

    @abstractmethod
    def path(self, name: str) -> Path:
        """Return the path for the article's drafts. It sets their format and sources' folder."""

    @abstractmethod
    def read(self, ref: Ref) -> Article:
        """The article as it is now. Raises `BadInput` with the cause."""

    @abstractmethod
    def version(self, name: str) -> str | None:
        """Return the current version, or None if it is gone. Raises `BadInput` if unknown."""

    @abstractmethod
    def deliver(
        self, read: Article, data: bytes, run_id: str, to: Destination, backup: Path | None = None
    ) -> Delivered:
        """Hand over the revised article. Whatever it replaces is first copied to `backup`."""

    @abstractmethod
    def withdraw(
        self, name: str, output: Path, is_ours: Callable[[bytes], bool], backup: Path
    ) -> str:
        """Undo a delivery, unless somebody has since changed it, and say what was done."""

    @abstractmethod
    def overwrite(self, name: str, data: bytes, folder: Path) -> Path | None:
        """Replace the article itself, and return the copy of what it held, if that differed."""

    def versions(self, names: Collection[str]) -> dict[str, str | None]:
        """Return each article's `version`, leaving out any that could not be looked up."""
        found = {}
        for name in names:
            with suppress(BadInput):
                found[name] = self.version(name)
        return found

    def mark(self, kept: Article, outcome: str, to: Destination) -> str | None:
        """Label the article with an outcome, as by tagging a post, before any delivery.

        Returns a message if that failed, or else None.
        """
        return None

    def cite(self, path: Path, file: Path) -> str:
        """How the article at `path` would list this file among its sources."""
        return Path(os.path.relpath(file.resolve(), path.parent.resolve())).as_posix()

    def list(self, folder: Path | None = None) -> Selection:
        """The articles that a night takes from here."""
        return Selection()

    def link(self, name: str) -> str | None:
        """The address at which a person can open the article."""
        return None

    def target(self, name: str, run_id: str, to: Destination) -> Path | None:
        """The file in the output folder that a delivery writes, if it writes one."""
        return None

    def with_attachments(self, draft: Draft) -> Draft:
        """The draft with the sources and images that this origin keeps beside it."""
        return draft


class Files(Origin):
    """Files on disk. A source is overwritten only when that was asked for."""

    def name(self, ref: Ref) -> str | None:
        return ref if isinstance(ref, str) else self.workspace.name_of(ref)

    def path(self, name: str) -> Path:
        return self.workspace.root / name

    def list(self, folder: Path | None = None) -> Selection:
        usual = self.workspace.root / self.workspace.policy.nightly.folder
        if self.workspace.policy.wordpress and not (folder or usual.exists()):
            return Selection()
        folder = folder or Path(short_path(usual))
        if not folder.exists():
            raise BadInput(f"{folder}: no such folder")
        return select_articles([folder], self.workspace)

    def read(self, ref: Ref) -> Article:
        draft = self.with_attachments(Draft.read(self.path(ref) if isinstance(ref, str) else ref))
        return Article(self.name(ref) or "", draft, content_hash(draft.original))

    def version(self, name: str) -> str | None:
        try:
            return content_hash(read_bytes(self.path(name)))
        except BadInput:
            top = Path(name).parents[-2:][0]  # a folder that is not mounted has not been deleted
            if (self.workspace.root / top).is_dir() and not self.path(name).exists():
                return None
            raise

    def target(self, name: str, run_id: str, to: Destination) -> Path:
        folder, path = (to.out or self.workspace.revised).absolute(), Path(name)
        if path.is_absolute():
            return folder / f"outside-{content_hash(bytes(path.parent))[:8]}" / path.name
        return folder / path

    def deliver(
        self, read: Article, data: bytes, run_id: str, to: Destination, backup: Path | None = None
    ) -> Delivered:
        source, target = read.draft.path, self.target(read.name, run_id, to)
        if not to.write or (to.out and target.resolve() != source.resolve()):
            if target.is_symlink():  # or the text would land on whatever it points at
                target.unlink()
            _replace(target, data, source, None if to.write else backup)
        if not to.write:
            return Delivered(target)
        if content_hash(old := read_bytes(source)) != read.version:
            raise BadInput(f"{source}: changed while it was being revised, so it was left alone")
        if data != old and not source.stat().st_mode & stat.S_IWUSR:
            raise BadInput(f"{source}: is read-only, so it was left alone")
        if data != old:
            _replace(source, data, source, backup)
        return Delivered(source.absolute(), content_hash(data))

    def withdraw(
        self, name: str, output: Path, is_ours: Callable[[bytes], bool], backup: Path
    ) -> str:
        shown = self.workspace.name_of(output)
        if not output.is_file():
            return f"{shown} was already gone."
        if not is_ours(read_bytes(output)):
            return f"{shown} was changed after it was delivered, so it was left alone."
        if backup.is_file():
            write_atomically(output, read_bytes(backup))
            return f"{shown} holds what it held before."
        if output.resolve() == self.path(name).resolve():
            return f"{shown} had not been changed."
        try:
            output.unlink()
        except OSError as error:
            raise StoreError(f"{output}: cannot be withdrawn: {error.strerror}") from None
        return f"{shown} was withdrawn."

    def overwrite(self, name: str, data: bytes, folder: Path) -> Path | None:
        source, backup = self.path(name), None
        if source.exists() and (old := read_bytes(source)) != data:
            backup = folder / f"replaced-{content_hash(old)[:8]}{source.suffix}"
        _replace(source, data, source, backup)
        return backup


class Uploads(Files):
    """Articles that were pasted or uploaded. Each has a folder, and may cite only what is in it."""

    def name(self, ref: Ref) -> str | None:
        name = super().name(ref)
        return name if _UPLOAD.fullmatch(name or "") else None

    def with_attachments(self, draft: Draft) -> Draft:
        beside = sorted(draft.path.parent.glob("*"))
        draft = replace(draft, attachments={f.name: f for f in beside if f.name != draft.path.name})
        named = {draft.attachment(entry) for entry in listed(draft)}
        others = (f for f in beside if f.name != draft.path.name and f not in named)
        added = [file.name for file in others if not _NOT_A_SOURCE.search(file.name)]
        return draft.with_sources([*draft.extra_sources, *added])


class Piped(Files):
    """Standard input, which can be read once and never changes."""

    def name(self, ref: Ref) -> str | None:
        return PIPED if str(ref) == PIPED else None

    def path(self, name: str) -> Path:
        return STDIN

    def read(self, ref: Ref) -> Article:
        draft = Draft.from_bytes(read_stream(sys.stdin.buffer, PIPED), STDIN)
        return Article(PIPED, draft, content_hash(draft.original))

    def version(self, name: str) -> str | None:
        raise BadInput("standard input cannot be read again")

    def target(self, name: str, run_id: str, to: Destination) -> Path:
        return super().target(f"stdin-{run_id}.md", run_id, to)


class WordPress(Origin):
    """The posts of the policy's site, named `wp:ID` or given by their edit link."""

    def name(self, ref: Ref) -> str | None:
        if link := _EDIT_LINK.search(Path(ref).as_posix()):
            return f"wp:{int(link['id'])}"
        return f"wp:{int(Path(ref).name[3:])}" if POST.fullmatch(Path(ref).name) else None

    def path(self, name: str) -> Path:
        return Path(name)

    def list(self, folder: Path | None = None) -> Selection:
        ids = site_of(self.workspace).post_ids() if self.workspace.policy.wordpress else ()
        return Selection(articles=[Path(f"wp:{id}") for id in dict.fromkeys(ids)])

    def link(self, name: str) -> str | None:
        site = self.workspace.policy.wordpress
        return f"{site.url}/wp-admin/post.php?post={name[3:]}&action=edit" if site else None

    def read(self, ref: Ref) -> Article:
        name = self.name(ref) or ""
        given, own = (
            _EDIT_LINK.search(Path(link).as_posix()) for link in (ref, self.link(name) or "")
        )
        if given and own and given["site"].lower() != own["site"].lower():
            raise BadInput(f"{given['site']}: is another site than the policy's, {own['site']}")
        post = read_post(self.workspace, name)
        return Article(name, post.draft(), post.version)

    def with_attachments(self, draft: Draft) -> Draft:
        return with_images(self.workspace, draft)

    def cite(self, path: Path, file: Path) -> str:
        return file.resolve().as_posix()

    def version(self, name: str) -> str | None:
        return post_versions(self.workspace, [name])[name]

    def versions(self, names: Collection[str]) -> dict[str, str | None]:
        with suppress(BadInput):
            return post_versions(self.workspace, names)
        return {}

    def mark(self, kept: Article, outcome: str, to: Destination) -> str | None:
        try:
            post = read_post(self.workspace, kept.name)
            post.tag(kept.draft, kept.version, outcome, write=to.write)
        except BadInput as error:
            return f"The post was not tagged: {error}."
        return None

    def deliver(
        self, read: Article, data: bytes, run_id: str, to: Destination, backup: Path | None = None
    ) -> Delivered:
        post = read_post(self.workspace, read.name)
        return Delivered(None, *post.deliver(data, read.version, write=to.write, backup=backup))

    def withdraw(
        self, name: str, output: Path, is_ours: Callable[[bytes], bool], backup: Path
    ) -> str:
        return read_post(self.workspace, name).withdraw(backup)

    def overwrite(self, name: str, data: bytes, folder: Path) -> Path | None:
        return read_post(self.workspace, name).overwrite(data)


ORIGINS: list[type[Origin]] = [Piped, WordPress, Uploads, Files]
"""Tried in order: an article belongs to the first origin whose `name` recognises it."""


def origin_for(workspace: Workspace, ref: Ref) -> Origin:
    """The origin that the article belongs to."""
    return next(origin for kind in ORIGINS if (origin := kind(workspace)).name(ref) is not None)


@dataclass
class Listing:
    """What the origins hold for a night."""

    articles: dict[str, Ref] = field(default_factory=dict)
    """By name, in order."""
    passed_over: dict[Path, str] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    outages: dict[str, CopydeskError] = field(default_factory=dict)
    """Why an origin could not be listed, by its class's name."""


def list_articles(workspace: Workspace, folder: Path | None = None) -> Listing:
    """The articles in a folder, or else in every origin. Raises only if none could be listed."""
    listing = Listing()
    for kind in [Files] if folder else [kind for kind in ORIGINS if kind not in (Piped, Uploads)]:
        try:
            found = kind(workspace).list(folder)
        except CopydeskError as error:
            listing.outages[kind.__name__] = error
            continue
        listing.articles |= {kind(workspace).name(ref) or "": ref for ref in found.articles}
        listing.passed_over |= found.passed_over
        listing.remarks += [*found.remarks(), *found.ignored_policy]
    if listing.outages and not listing.articles:
        raise next(iter(listing.outages.values()))
    return listing


def article_name(workspace: Workspace, ref: Ref) -> str:
    """What the store calls the article."""
    return origin_for(workspace, ref).name(ref) or ""


def describe_change(workspace: Workspace, name: str, version: str) -> str | None:
    """Return a message if the article has changed or gone since `version`.

    Returns None if it is unchanged, or if its version could not be looked up.
    """
    try:
        present = origin_for(workspace, name).version(name)
    except BadInput:
        return None
    if present is None:
        return f"{name} was moved or deleted"
    return None if present == version else f"{name} has changed"


def changed_articles(workspace: Workspace, known: Mapping[str, str]) -> set[str]:
    """Return the articles that are gone or differ from their `known` versions, checked in bulk."""
    by_origin: dict[type[Origin], list[str]] = {}
    for name in known:
        by_origin.setdefault(type(origin_for(workspace, name)), []).append(name)
    found = (kind(workspace).versions(names) for kind, names in by_origin.items())
    return {name for now in found for name, version in now.items() if version != known[name]}


def is_gone(workspace: Workspace, name: str) -> bool:
    """Whether the article is known to have been moved or deleted."""
    try:
        return origin_for(workspace, name).version(name) is None
    except BadInput:
        return False


def content_hash(data: bytes) -> str:
    """The version of a file that holds these bytes."""
    return hashlib.sha256(data).hexdigest()


def refuse_overwriting(workspace: Workspace, sources: list[Path], to: Destination) -> None:
    """Raise before any work is done, if an output would land on one of these inputs."""
    inputs = {source.resolve() for source in sources if source.is_file()}
    for source in () if to.write else sources:
        if (target := _target(workspace, source, to)) and target.resolve() in inputs:
            raise BadInput(
                f"{source}: its revision would overwrite the input {target};"
                " choose another --out, or use --write"
            )


def clear_unfinished_files(workspace: Workspace, sources: list[Path], to: Destination) -> None:
    """Delete what killed runs left in `revised`, and wherever else these articles will go."""
    clear_leftovers([workspace.revised], below=True)
    if to.out:
        clear_leftovers(t.parent for source in sources if (t := _target(workspace, source, to)))
    if to.write:
        clear_leftovers(source.resolve().parent for source in sources)


def _target(workspace: Workspace, source: Path, to: Destination) -> Path | None:
    name = article_name(workspace, source)
    return origin_for(workspace, name).target(name, "", to)


def _replace(file: Path, data: bytes, source: Path, backup: Path | None) -> None:
    if backup and file.is_file() and not backup.exists():
        write_atomically(backup, read_bytes(file), as_private_as=source)
    write_atomically(file, data, as_private_as=source)
