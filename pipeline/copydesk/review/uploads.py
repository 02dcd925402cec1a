"""Give a pasted text or a dropped file a home in the workspace, so that it can be run."""

import re
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path

from copydesk.article import WORD, Draft
from copydesk.article.discover import SUFFIXES
from copydesk.article.draft import LINE_END
from copydesk.article.formats.layout import IMAGE_SUFFIX
from copydesk.article.source import read_stream
from copydesk.core.errors import BadInput
from copydesk.core.files import write_atomically
from copydesk.evidence.sources import listed
from copydesk.policy.workspace import POLICY_FILE, Workspace
from copydesk.review.lists import heading_of
from copydesk.store.run_log import new_id

FOLDER = "uploads"
_LONGEST_NAME = 120
_NO_SOURCE = re.compile(rf"^\.|(?:{IMAGE_SUFFIX}|\.ya?ml)$", re.IGNORECASE)

File = tuple[str, bytes]


def pasted(text: str, suffix: str = ".md") -> File:
    """A file for pasted text, named after its first words."""
    data = LINE_END.sub("\n", text).encode()
    draft = _read("pasted" + suffix, data)
    words = WORD.findall(draft.title or draft.prose.text[:200])[:6]
    return f"{'-'.join(words).lower()[:30] or 'pasted'}{suffix}", data


def take_in(
    workspace: Workspace, article: File, companions: Sequence[File] = ()
) -> tuple[str, str]:
    """Save the files side by side in a new folder, and return the article's name and title.

    `companions` are the sources and images that it names. If one is refused, none is saved.
    """
    files = {_file_name(name): data for name, data in (article, *companions)}
    if len({name.casefold() for name in files}) <= len(companions):
        raise BadInput("two of the files have the same name; rename one")
    name = _file_name(article[0])
    draft = _read(name, article[1])
    folder = workspace.root / FOLDER / new_id()
    for file, data in files.items():
        write_atomically(folder / file, data)
    return workspace.name_of(folder / name), heading_of(draft)


def with_companions(workspace: Workspace, draft: Draft) -> Draft:
    """An upload that lists no sources takes the documents that came with it as its sources."""
    if draft.path.parent.parent != workspace.root / FOLDER or listed(draft):
        return draft
    others = sorted(file.name for file in draft.path.parent.iterdir() if file != draft.path)
    return draft.with_sources([name for name in others if not _NO_SOURCE.search(name)])


def _read(name: str, data: bytes) -> Draft:
    draft = Draft.from_bytes(read_stream(BytesIO(data), name), Path(name))
    if Path(name).suffix.lower() not in SUFFIXES:
        raise BadInput(f"{name}: is not an article; the desk takes {', '.join(SUFFIXES)}")
    return draft


def _file_name(given: str) -> str:
    """The last part of a name that a browser sent, as a plain file's."""
    name = re.sub(r'[\x00-\x1f\x7f<>:"|?*]', "-", re.split(r"[/\\]", given)[-1]).strip(". ")
    if not name or len(name.encode(errors="replace")) > _LONGEST_NAME:
        raise BadInput(f"{given}: a file needs a name of at most {_LONGEST_NAME} bytes; rename it")
    if name.casefold() == POLICY_FILE:
        raise BadInput(f"{name}: would be taken for the workspace's policy; rename it")
    return name
