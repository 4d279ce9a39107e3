"""A curator's edits: reading them, printing them, and laying them over a graph's base."""
