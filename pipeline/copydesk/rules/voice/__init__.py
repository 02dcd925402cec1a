"""A publication's voice: learned from its own articles, and kept in a file that people can read."""

from copydesk.rules.voice.profile import Voice, load_voice, save_voice, voice_file

__all__ = ["Voice", "load_voice", "save_voice", "voice_file"]
