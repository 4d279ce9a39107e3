"""Asking a graph questions: engines, servers, the named queries and look-ups."""
