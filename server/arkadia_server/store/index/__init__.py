"""The audit index: what each audience may search, derived from its stored entries alone."""
