"""Runs the named benchmarks, or all of them."""

import sys
from importlib import import_module

from benchmarks.harness import WORK

NAMES = (
    "build",
    "commands",
    "export",
    "validate",
    "catalogue",
    "neo4j",
    "release",
    "cluster",
    "senses",
    "vision",
    "discover",
    "web",
    "scale",
    "full",
)

if unknown := set(sys.argv[1:]) - set(NAMES):
    sys.exit(f"No benchmark is called {', '.join(unknown)}. Choose from {', '.join(NAMES)}")
WORK.mkdir(parents=True, exist_ok=True)
print("The ratio is the other tool's time over ours.")
for name in sys.argv[1:] or NAMES:
    print(f"\n{name}", flush=True)
    import_module(f"benchmarks.{name}").run()
