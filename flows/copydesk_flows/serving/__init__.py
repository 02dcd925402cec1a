"""The processes behind `serve` and `worker`. The command itself only supervises them."""
