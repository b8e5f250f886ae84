"""The log and the few things that live beside it, on PostgreSQL or SQLite."""
