"""Source documents, web pages and pictures, read into a form that gates can quote."""
