"""The rules of Arkadia: pure functions over sheets and dice, with no I/O."""
