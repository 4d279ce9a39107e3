"""ANP discovery (2015, sections 3 and 4): from tagged photos to MVSO's layout."""
