"""Runs stages on a graph: reads their tables, and stores their results with provenance."""
