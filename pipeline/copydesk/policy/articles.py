"""Policy keys under `articles`."""

from fnmatch import fnmatchcase
from pathlib import PurePosixPath

from copydesk.policy.section import Section


class ArticlesPolicy(Section):
    """Which files in a folder are articles, where copydesk's own guess is wrong."""

    include: tuple[str, ...] = ()
    """Articles, though they look like a site's templates or built pages."""
    exclude: tuple[str, ...] = ()
    """Never articles. This wins over `include`."""


def matches(name: str, globs: tuple[str, ...]) -> bool:
    """Whether a glob matches a path in the workspace, or a folder above it. `*` may cross `/`."""
    path = PurePosixPath(name)
    tidied = [glob.replace("\\", "/").removeprefix("./").rstrip("/") for glob in globs]
    patterns = {pattern for glob in tidied for pattern in (glob, glob.replace("**/", ""))}
    return any(fnmatchcase(str(part), p) for part in (path, *path.parents) for p in patterns)
