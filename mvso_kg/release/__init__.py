"""Validation, diffs and versioned releases."""
