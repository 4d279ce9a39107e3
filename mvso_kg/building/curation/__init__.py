"""A curator's edits: what they mean, and applying them again after each computed stage."""
