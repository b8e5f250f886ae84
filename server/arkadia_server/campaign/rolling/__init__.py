"""The steps that the kinds of roll share."""
