"""The review desk: the library's queue and decisions as pages in a browser. It needs no Prefect."""
