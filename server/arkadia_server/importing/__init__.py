"""Sheets from a spreadsheet or JSON file, turned into commands. No I/O."""
