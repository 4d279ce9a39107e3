"""Runs methods on a graph and stores their results; curation; evaluation."""
