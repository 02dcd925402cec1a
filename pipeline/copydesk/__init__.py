"""copydesk grades an article with evidence and repairs only what it can quote."""
