"""A seat's record as a file: JSON Lines, a spreadsheet or a chronicle."""
