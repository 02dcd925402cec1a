"""The git repository around an article, and what the article was at an earlier commit."""

import os
import subprocess
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from copydesk.article.discover import SUFFIXES
from copydesk.article.formats import format_of
from copydesk.core.errors import BadInput


def repository_root(path: Path) -> Path | None:
    """The top folder of the working tree that holds a file."""
    folders = Path(os.path.realpath(path)).parents
    return next((folder for folder in folders if os.path.lexists(folder / ".git")), None)


def name_in_repository(path: Path) -> Path:
    """A file's path from the top of its repository, else from the current folder, else in full."""
    real = Path(os.path.realpath(path))
    with suppress(ValueError):
        return real.relative_to(repository_root(path) or Path.cwd())
    return real


class Commit:
    """The merge base of a ref and HEAD: the commit that a pull request is compared with."""

    def __init__(self, root: Path, ref: str) -> None:
        self.root = root
        self._files: dict[str, bytes] = {}
        self._git("rev-parse", "--git-dir")  # so that a broken repository is not called a bad ref
        verify = "rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}"
        named = os.fsdecode(self._git(*verify, check=False)).strip()
        if not named.isalnum():
            raise BadInput(f"--since: {root} has no commit {ref!r}; a shallow clone may lack it")
        self.id = self._git("merge-base", named, "HEAD", check=False).decode().strip() or named

    def file(self, name: str) -> bytes | None:
        """A file's bytes in this commit, if it was there."""
        if name in self._names and name not in self._files:
            self._files[name] = self._git("cat-file", "blob", f"{self.id}:{name}")
        return self._files.get(name)

    def text(self, name: str) -> str:
        """A file's text in this commit; empty if it was not there, or was not text."""
        with suppress(BadInput):
            return format_of(Path(name)).read(self.file(name) or b"", name)[0]
        return ""

    @cached_property
    def articles_gone(self) -> list[str]:
        """The articles that have since been deleted or renamed."""
        articles = (name for name in self._names if name.lower().endswith(SUFFIXES))
        return sorted(name for name in articles if not os.path.lexists(self.root / name))

    @cached_property
    def _names(self) -> set[str]:
        listing = self._git("ls-tree", "-r", "-z", "--name-only", "--full-tree", self.id)
        return set(os.fsdecode(listing).split("\0"))

    def _git(self, *arguments: str, check: bool = True) -> bytes:
        """A git command's output. If it fails, raises `BadInput`, unless `check` is off."""
        try:
            answer = subprocess.run(
                ["git", *arguments], cwd=self.root, stdin=subprocess.DEVNULL, capture_output=True
            )
        except OSError as error:
            raise BadInput(f"--since needs git, which cannot be run: {error.strerror}") from None
        if check and answer.returncode:
            cause = answer.stderr.decode(errors="replace").strip().partition("\n")[0]
            raise BadInput(f"--since: git cannot read {self.root}: {cause}")
        return answer.stdout
