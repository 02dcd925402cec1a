"""Turn the paths that a user names into the articles to work on."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from copydesk.article import Draft
from copydesk.article.discover import SUFFIXES, find_articles
from copydesk.core.errors import CopydeskError
from copydesk.core.text import count
from copydesk.evidence.sources import listed_files
from copydesk.policy.workspace import Workspace

_DOCUMENTS = (".docx", ".doc", ".odt", ".rtf", ".pdf")


def select_articles(
    paths: Sequence[Path],
    workspace: Workspace,
    out: Path | None = None,
    remark: Callable[[str], None] = lambda message: None,
) -> list[Path]:
    """Every named file, and the articles in every named folder.

    In a folder, a file that an article lists under `sources` is evidence, not an article.
    """
    skip = [workspace.revised, *([out] if out else [])]
    found = find_articles(paths, skip=skip, suffixes=(*SUFFIXES, *_DOCUMENTS))
    named = set(paths)
    if named.issuperset(found):
        return found
    sources: set[Path] = set()
    for path in found:
        with suppress(CopydeskError):  # it is reported in its turn
            draft = Draft.read(path) if path.suffix.lower() in SUFFIXES else None
            if draft and "sources" in draft.text.lower():  # else spare parsing its front matter
                sources.update(set(listed_files(draft)) - {path.resolve()})
    evidence = {p for p in found if p not in named and p.is_file() and p.resolve() in sources}
    documents = {p for p in found if p not in named and p.suffix.lower() in _DOCUMENTS}
    if unread := sorted(documents - evidence):
        remark(f"passed over {count(len(unread), 'document')}, such as {unread[0]}; convert first")
    if articles := sorted(path for path in evidence if path.suffix.lower() in (".md", ".mdx")):
        remark(f"took {count(len(articles), 'file')} for a listed source, such as {articles[0]}")
    return [path for path in found if path not in evidence and path not in documents]
