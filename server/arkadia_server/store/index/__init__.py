"""The audit index: what each viewpoint may search, derived from its stored entries alone."""
