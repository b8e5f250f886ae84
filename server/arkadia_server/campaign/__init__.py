"""A campaign as pure data: its state, its events, and the decisions that make them."""
