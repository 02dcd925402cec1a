"""One reader for each kind of source file. Each gives a `Document`."""
