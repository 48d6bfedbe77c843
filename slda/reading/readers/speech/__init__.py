"""Subtitles, a recogniser's timed text, and exported chats."""
