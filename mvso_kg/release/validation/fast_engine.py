"""Calls the `shacl` engine. As a script, it takes shapes on standard input and prints JSON."""

import json
import sys

Row = tuple[str | None, ...]


def results(shapes: str, data: str) -> list[Row]:
    import shacl

    found = shacl.Shapes.from_turtle(shapes).validate_file(data).results
    return [
        (r.focus_node, r.value, r.path, r.source_shape, f"<{r.component_iri}>", r.message)
        for r in found
    ]


if __name__ == "__main__":
    try:
        json.dump(results(sys.stdin.buffer.read().decode(), sys.argv[1]), sys.stdout)
    except ValueError as error:
        sys.exit(str(error))
