"""What all calls that write a graph share: a name for the history, `dry_run` and `replace`."""

from collections.abc import Callable
from dataclasses import replace as replaced

from mvso_kg.base.outcome import Outcome
from mvso_kg.store.intent import Intent, intending


def written(
    command: list[object], write: Callable[[], Outcome], *, dry_run: bool, replace: bool = False
) -> Outcome:
    """`command` is the words that `log` shows. Any that is None is left out."""
    intent = Intent(" ".join(str(word) for word in command if word is not None), dry_run, replace)
    with intending(intent):
        outcome = write()
    if not dry_run:
        return outcome
    effect = f"It would change: {intent.changes}." if intent.changes else "It would change nothing."
    return replaced(outcome, summary=f"Dry run, with nothing written. {effect} {outcome.summary}")
