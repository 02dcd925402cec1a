"""Keep the built-in patterns compiled between runs, as Python keeps its own bytecode.

Reading a thousand regexes takes longer than checking most articles. The file lies in `__pycache__`.
Where it cannot be written, each pattern is compiled when it is first needed.
"""

import marshal
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib.util import cache_from_source
from pathlib import Path

from copydesk.core.errors import CopydeskError
from copydesk.core.files import write_atomically
from copydesk.rules import syntax
from copydesk.rules.syntax import Alternative, alternatives

CACHE = Path(cache_from_source(__file__)).with_suffix(".patterns")


def precompiled(
    sources: Iterable[Path], patterns: Callable[[], dict[str, str]], cache: Path = CACHE
) -> dict[str, list[Alternative]]:
    """The alternatives of each of `patterns()`, by its key, or nothing if they cannot be kept.

    They are compiled again when one of the `sources` changes.
    """
    files = (path.stat() for path in (*sources, Path(syntax.__file__)))
    stamp = [(status.st_mtime_ns, status.st_size) for status in files]
    with suppress(OSError, EOFError, ValueError, TypeError):
        kept_for, kept = marshal.loads(cache.read_bytes())
        if kept_for == stamp:
            return {key: [Alternative(*part) for part in parts] for key, parts in kept.items()}
    if not os.access(next(folder for folder in cache.parents if folder.exists()), os.W_OK):
        return {}
    compiled = {key: alternatives(pattern) for key, pattern in patterns().items()}
    kept = {key: [part.as_data() for part in parts] for key, parts in compiled.items()}
    with suppress(OSError, CopydeskError):
        write_atomically(cache, marshal.dumps((stamp, kept)))
    return compiled
