"""One article's run, wired to the store and the files."""
