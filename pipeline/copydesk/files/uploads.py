"""Articles and sources that arrive as text or as uploaded files, and not as paths."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from io import BytesIO
from pathlib import Path

from copydesk.article import WORD, Draft
from copydesk.article.discover import SUFFIXES
from copydesk.article.draft import LINE_END
from copydesk.article.source import read_stream
from copydesk.core.errors import BadInput
from copydesk.core.files import write_atomically
from copydesk.core.records import new_id
from copydesk.evidence.sources import listed
from copydesk.files.origins import PIPED, UPLOADS, Article, article_name, content_hash
from copydesk.policy.workspace import POLICY_FILE, Workspace

_LONGEST_NAME = 120
_MARKDOWN = re.compile(r"(?m)^(?:---|\+\+\+|#+ |```|[>|])|\]\(|\*\*")

File = tuple[str, bytes]
"""A file's name and its contents."""


def from_text(
    workspace: Workspace, text: str, name: str, sources: Mapping[str, bytes], path: Path | None
) -> Article:
    """An article that is given as text. With `path`, it is that file's unsaved contents."""
    data = read_stream(BytesIO(text.encode(errors="replace")), name)
    if path:
        draft = Draft.from_bytes(data, path).with_sidecar()
        return Article(article_name(workspace, path), draft, content_hash(data))
    attachments = {_file_name(key): value for key, value in sources.items()}
    draft = replace(Draft.from_bytes(data, workspace.root / name), attachments=attachments)
    named = [draft.attachment(entry) for entry in listed(draft)]
    others = [key for key, value in attachments.items() if value not in named]
    return Article(PIPED, draft.with_sources(others), content_hash(data))


def pasted(text: str) -> File:
    """A file for pasted text, named after its first words. With no markup, it is plain text."""
    suffix = ".md" if _MARKDOWN.search(text) else ".txt"
    data = LINE_END.sub("\n", text).encode()
    draft = _read("pasted" + suffix, data)
    words = WORD.findall(draft.title or draft.prose.text[:200])[:6]
    return f"{'-'.join(words).lower()[:30] or 'pasted'}{suffix}", data


def save_upload(workspace: Workspace, article: File, companions: Sequence[File] = ()) -> Path:
    """Save an article with its sources and images in a new folder, and return its path."""
    _read(_file_name(article[0]), article[1])
    return save_files(workspace.root / UPLOADS / new_id(), [article, *companions])[0]


def save_files(folder: Path, files: Sequence[File]) -> list[Path]:
    """Save uploaded files in a folder, and return their paths. If one is refused, none is saved."""
    paths = [folder / _file_name(name) for name, _ in files]
    taken = {file.name.casefold() for file in folder.glob("*")}
    for path in paths:
        if path.name.casefold() in taken:
            raise BadInput(f"{path.name}: two of the files have the same name; rename one")
        taken.add(path.name.casefold())
    for path, (_, data) in zip(paths, files, strict=True):
        write_atomically(path, data)
    return paths


def _read(name: str, data: bytes) -> Draft:
    draft = Draft.from_bytes(read_stream(BytesIO(data), name), Path(name))
    if Path(name).suffix.lower() not in SUFFIXES:
        raise BadInput(f"{name}: is not an article; the desk takes {', '.join(SUFFIXES)}")
    return draft


def _file_name(given: str) -> str:
    """Return a safe file name for an upload, with no folders, or raise `BadInput`."""
    name = re.sub(r'[\x00-\x1f\x7f<>:"|?*]', "-", re.split(r"[/\\]", given)[-1]).strip(". ")
    if not name or len(name.encode(errors="replace")) > _LONGEST_NAME:
        raise BadInput(f"{given}: a file needs a name of at most {_LONGEST_NAME} bytes; rename it")
    if name.casefold() == POLICY_FILE:
        raise BadInput(f"{name}: would be taken for the workspace's policy; rename it")
    return name
