"""The desk's pages. Each module lists its own in `ROUTES`, and `app.py` gathers them."""
