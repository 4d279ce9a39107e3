"""The named queries in `queries/`."""
