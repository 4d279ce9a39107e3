"""SHACL shapes and graph-wide rules, with one kind of finding."""
