"""The store of record, which any number of nodes may share."""
