"""Versioned releases of a graph."""
