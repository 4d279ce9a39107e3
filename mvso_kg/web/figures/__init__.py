"""Figures as Vega-Lite specifications, which the report draws once and the explorer live."""
