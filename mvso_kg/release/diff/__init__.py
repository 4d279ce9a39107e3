"""What changed between two versions, by meaning."""
