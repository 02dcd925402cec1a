"""What the stored runs add up to. Reach it as `Copydesk.tools.stats`."""
