"""One module for each kind of roll, and what they share. `protocol.rolls` is their registry."""
