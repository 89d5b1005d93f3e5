"""The solve command."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import grader
from grader.cli.options import PATH
from grader.cli.terminal import as_text
from grader.errors import InputError

if TYPE_CHECKING:
    from grader.steps.tables import Program


@click.command()
@click.argument("data", type=PATH)
@click.option("--formula", required=True, help='The model, as in R: "y ~ x1 + x2".')
@click.option("--at", multiple=True, metavar="NAME=VALUE", help="Predict here. Give one for each predictor.")
@click.option("--alpha", default=0.05, show_default=True, help="The level of tests and intervals.")
@click.option("--select", is_flag=True, help="Add model selection, ridge and principal components.")
@click.option("--enter", default=0.05, show_default=True, help="The p-value below which a term enters.")
@click.option("--remove", type=float, help="The p-value above which a term leaves.  [default: 0.10]")
@click.option(
    "--style",
    type=click.Choice(["excel", "minitab", "r"], case_sensitive=False),
    help="Lay out the tables as this program does.",
)
@click.option("--decimal-comma", is_flag=True, help="Print 0,05 for 0.05. JSON keeps its points.")
@click.option("--pdf", type=PATH, metavar="FILE", help="Also write the report to this file.")
@click.option("--json", "as_json", is_flag=True, help="Print every value as JSON, in place of the report.")
def solve(
    data: Path,
    formula: str,
    at: tuple[str, ...],
    style: Program | None,
    decimal_comma: bool,
    pdf: Path | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Work through a regression on a CSV file or a workbook."""
    from grader.course.storage import with_ending

    pdf = with_ending(pdf, ".pdf", "--pdf") if pdf else None
    analysis = grader.analyse(data, formula, at=_case(at), **options)
    if pdf or not as_json:
        from grader.jobs.report import report, save_pdf

        document = report(analysis, style=style, decimal_comma=decimal_comma)
        if pdf:
            save_pdf(document, pdf)
    if as_json:
        from pydantic_core import to_json  # Several times quicker than json on long lists of numbers.

        click.echo(to_json(analysis.to_json()))
    else:
        from grader.cli.terminal_writer import write_terminal

        click.echo(write_terminal(document), nl=False)
    if pdf:
        click.echo(as_text(f"Wrote {pdf}"), err=True)


def _case(settings: tuple[str, ...]) -> dict[str, str]:
    case: dict[str, str] = {}
    for setting in settings:
        name, equals, value = (piece.strip() for piece in setting.partition("="))
        if not (name and equals):
            raise InputError(f"--at {setting}: write a column's name and its value, such as --at size=2000.")
        if case.setdefault(name, value) != value:
            raise InputError(f"--at gives '{name}' two values. Keep one.")
    return case
