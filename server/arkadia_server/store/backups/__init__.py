"""Campaigns and their seats in one file, from and to either store. See docs/storage.md."""
