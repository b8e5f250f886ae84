"""The Arkadia table server."""
