"""Models that look at photos. Nothing here knows of a graph."""
