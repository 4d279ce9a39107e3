"""People's judgements of ANPs (2015, section 3.3; 2016, section 3)."""
