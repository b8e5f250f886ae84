"""Searching and summing up a campaign, from one seat's entries."""
