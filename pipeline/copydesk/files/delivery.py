"""Where a passed or approved text goes. A source is overwritten only when that was asked for."""

import hashlib
import stat
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from copydesk.article import Draft
from copydesk.article.source import read_bytes
from copydesk.core.errors import BadInput
from copydesk.core.files import clear_leftovers, write_atomically
from copydesk.core.result import Finding
from copydesk.policy.workspace import STDIN, Workspace


@dataclass(frozen=True)
class Destination:
    """`out` replaces the `revised` folder, and `write` replaces the source itself."""

    out: Path | None = None
    write: bool = False

    def target(self, workspace: Workspace, source: Path, run_id: str = "") -> Path:
        """The article's own path in the output folder, which no other article shares."""
        folder = (self.out or workspace.revised).absolute()
        if source == STDIN:
            return folder / f"stdin-{run_id}.md"
        name = Path(workspace.name_of(source))
        if name.is_absolute():
            origin = hashlib.sha256(bytes(name.parent)).hexdigest()[:8]
            return folder / f"outside-{origin}" / name.name
        return folder / name

    def refuse_overwriting(self, workspace: Workspace, sources: list[Path]) -> None:
        """Raise before any work is done, if an output would land on one of these inputs."""
        inputs = {source.resolve() for source in sources if source.is_file()}
        for source in sources:
            if (target := self.target(workspace, source)).resolve() in inputs and not self.write:
                raise BadInput(
                    f"{source}: its revision would overwrite the input {target};"
                    " choose another --out, or use --write"
                )

    def clear_leftovers(self, workspace: Workspace, sources: list[Path]) -> None:
        """Delete what killed runs left in `revised`, and wherever else these articles will go."""
        clear_leftovers([workspace.revised], below=True)
        if self.out:
            clear_leftovers(self.target(workspace, source).parent for source in sources)
        if self.write:
            clear_leftovers(source.resolve().parent for source in sources)

    def deliver(
        self, workspace: Workspace, revised: Draft, run_id: str, findings: Sequence[Finding] = ()
    ) -> Path:
        """Write the revised article, and return where it is. `findings` are those still open."""
        data = as_delivered(workspace, revised, findings)
        if self.out or not self.write:
            target = self.target(workspace, revised.path, run_id)
            if not self.write or target.resolve() != revised.path.resolve():
                if target.is_symlink():  # or the text would land on whatever it points at
                    target.unlink()
                write_atomically(target, data)
            if not self.write:
                return target
        if read_bytes(revised.path) != revised.original:
            raise BadInput(
                f"{revised.path}: changed while it was being revised, so it was left alone"
            )
        if data != revised.original:
            if not revised.path.stat().st_mode & stat.S_IWUSR:
                raise BadInput(f"{revised.path}: is read-only, so it was left alone")
            write_atomically(revised.path, data)
        return revised.path.absolute()


TO_REVISED = Destination()


def as_delivered(workspace: Workspace, revised: Draft, findings: Sequence[Finding]) -> bytes:
    """The file for an article that has cleared."""
    word = workspace.for_article(revised.path).policy.word
    container = revised.container if word.clean_copy else None
    return container.clean_copy() if container else revised.to_bytes(findings)


def is_as_written(data: bytes, version: Draft, findings: Sequence[Finding]) -> bool:
    """Whether a file holds this version just as copydesk wrote it, under any policy."""
    if data == version.to_bytes(findings):
        return True
    return version.container is not None and data == version.container.clean_copy()
