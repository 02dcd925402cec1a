"""Moved to `formats.front_matter`."""

from copydesk.article.formats.front_matter import read_front_matter as read_front_matter
