"""A person's part: the queue of halted drafts, their unfinished work, and their decisions."""
