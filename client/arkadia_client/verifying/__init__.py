"""Checking a record without trusting its server. docs/proof.md is the specification.

`verifier` checks an export. A device's live checks, `chain` and `witness` in the package above, use
the same `table_view` and `proofs`.
"""
