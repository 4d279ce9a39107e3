"""mvso-kg beside the other tools for each job. Run with `make bench`."""
