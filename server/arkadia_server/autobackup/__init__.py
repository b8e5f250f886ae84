"""Backups that happen by themselves: when they are made, which are kept, and what the host sees."""
