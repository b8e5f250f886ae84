"""Making rolls: one module a kind of roll, and the steps that they share."""
