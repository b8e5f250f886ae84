"""The outward contract: commands, views, frames, problems and proofs. No I/O."""
