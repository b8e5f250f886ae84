"""Running campaigns: one command at a time, committed, then shown."""
