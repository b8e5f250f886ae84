"""Checking an export without trusting its server. docs/proof.md is the specification."""
