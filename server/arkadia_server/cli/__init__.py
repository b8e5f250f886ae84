"""The `arkadia` command."""
