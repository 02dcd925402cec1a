"""The process's entry point. Most of a quick command's time goes on imports, so it trims those."""

import gc
import os
import sys


def start() -> None:
    """Run the command, and exit with its code."""
    gc.set_threshold(200_000)  # imports make many objects and next to no garbage
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # the plugin search is slow
    from copydesk_cli.main import INTERRUPTED, main

    code = main()
    if code == INTERRUPTED:  # a normal exit would wait for threads that are still spending
        sys.stdout.flush()
        os._exit(code)
    gc.freeze()  # spares a last collection of everything that was imported
    sys.exit(code)


if __name__ == "__main__":
    start()
