"""The graph folder: typed Parquet tables and a manifest."""
