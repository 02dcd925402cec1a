"""Choosing the articles to work on, and delivering the revised ones."""
