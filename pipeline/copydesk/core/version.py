"""The release number, kept here because asking the installer for it is slow."""

__version__ = "0.1.0"
