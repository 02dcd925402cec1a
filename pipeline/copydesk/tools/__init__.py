"""What surrounds a run: evaluation, diagnosis, estimates and new workspaces."""
