"""The day after: search, statistics, exports and proofs."""
