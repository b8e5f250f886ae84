"""Every campaign and seat in one file, from and to either store. See docs/storage.md."""
