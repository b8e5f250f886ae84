"""Entries and rolls in words, in both languages, for the terminal and the exports."""
