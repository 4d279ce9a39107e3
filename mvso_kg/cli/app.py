"""The commands, grouped by the job that they do."""

from collections.abc import Callable
from itertools import groupby
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from mvso_kg.cli import building, curation, discovery, photos, query, release, web

JOBS: dict[str, list[Callable[..., None]]] = {
    "Build a graph": [building.fetch, building.build, building.add],
    "Explore it": [query.show, query.search, query.query, web.serve, web.report],
    "Curate it": [curation.review, curation.edits, curation.log, curation.revert],
    "Check and publish it": [
        release.validate,
        release.diff,
        release.export,
        query.load,
        release.release,
    ],
    "Try other methods": [building.embed, building.match, building.cluster, building.evaluate],
    "Work with photos": [
        photos.describe,
        photos.detect,
        photos.faces,
        photos.flags,
        photos.download,
        photos.train,
        photos.transfer,
    ],
    "Grow an ontology": [discovery.crawl, discovery.discover, discovery.tag, discovery.tasks],
}


class _GroupedByJob(TyperGroup):
    """Lists each help panel in plain text. Drawing them with Rich would make `--help` slow."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        commands: list[Any] = list(self.commands.values())
        longest = max(map(len, self.commands))
        for job, members in groupby(commands, lambda command: command.rich_help_panel):
            with formatter.section(job):
                formatter.write_dl(
                    [(one.name.ljust(longest), one.get_short_help_str(120)) for one in members]
                )


app = typer.Typer(
    cls=_GroupedByJob,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for job, commands in JOBS.items():
    for command in commands:
        app.command(rich_help_panel=job)(command)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        print(f"mvso-kg, version {version('mvso-kg')}")
        raise typer.Exit


@app.callback()
def _before_any_command(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Show the version and exit."
        ),
    ] = False,
) -> None:
    """The Multilingual Visual Sentiment Ontology as a knowledge graph."""
