"""`lfl draw`."""

import re
from pathlib import Path

import click

from lfl.cli.claim_files import OUTPUT, memory_option, read_inputs, timeout_option
from lfl.cli.output import check_destination, require_pictures, write_file
from lfl.cli.terminal import paint
from lfl.printing.printer import quoted
from lfl.reports.pictures.picture import Drawing
from lfl.reports.text import harmless, problem_text, result_text
from lfl.runner.checking import Runner
from lfl.runner.tasks import Settings

_FORMATS = (".svg", ".png", ".pdf")


def _statements(subject: str, alphabet: str | None, guess: bool) -> list[str]:
    """The statements that draw an expression, or a file of another tool."""
    if re.fullmatch(r"[^\"(){}]*\.\w+", subject) or (len(subject) < 200 and Path(subject).is_file()):
        return [f"alphabet {alphabet or f'from {quoted(subject)}'}", f"show load({quoted(subject)})"]
    if alphabet is None and guess and subject.startswith("/"):
        alphabet = " ".join(sorted(set(filter(str.isalnum, re.sub(r"\{[\d, ]*\}|\beps\b|[ελ]", "", subject)))))
    return [*([f"alphabet {alphabet}"] if alphabet else []), f"show {subject}"]


@click.command()
@click.argument("subject", required=False)
@click.option(
    "-e", "statements", multiple=True, metavar="TEXT", help="Statements to read first. Repeat it for each line."
)
@click.option("--alphabet", metavar='"a b"', help="The symbols. [default: those of the regex or file]")
@click.option("--output", "-o", type=OUTPUT, required=True, metavar="OUT.svg", help="An .svg, .png or .pdf file.")
@timeout_option
@memory_option()
def command(
    subject: str | None, statements: tuple[str, ...], alphabet: str | None, output: Path, timeout: float, memory: float
) -> int:
    """Draw SUBJECT: an expression such as /a*b/, an automaton's file, or all the results of a claim file.

    Several pictures are numbered: OUT-1.svg, OUT-2.svg.
    """
    if output.suffix.lower() not in _FORMATS:
        raise click.UsageError(f"the output's name must end in one of {', '.join(_FORMATS)}")
    check_destination(output, [subject] if subject else [])
    require_pictures()
    from lfl.reports.pictures.choosing import pictures_of
    from lfl.reports.pictures.tables import as_drawing

    files = [subject] if subject and (subject == "-" or subject.lower().endswith(".lfl")) else []
    if subject and not files:
        statements = (*statements, *_statements(subject, alphabet, guess=not statements))
    drawings: list[Drawing] = []
    reasons: list[str] = []
    with Runner(Settings(seconds=timeout, memory=memory)) as runner:
        programs, problems = read_inputs(files, statements)
        for problem in {each.message: each for each in problems}.values():  # a file is named twice
            click.echo(problem_text(problem, paint), err=True)
        if problems:
            return 2
        for result in (each for program in programs for each in runner.run(program)):
            pictures, omitted = pictures_of(result)
            drawings += map(as_drawing, pictures)
            reasons += [result_text(result)] if result.verdict == "unknown" else omitted
    if not drawings:
        kinds = "lfl draws machines, regular languages, shattered sets, chains, traces, derivations and lattices"
        raise click.ClickException(f"there is nothing to draw: {reasons[0] if reasons else kinds}")
    for number, drawing in enumerate(drawings, 1):
        path = output if len(drawings) == 1 else output.with_stem(f"{output.stem}-{number}")
        write_file(path, drawing.render(output.suffix.lower()[1:]))
        click.echo(harmless("; ".join([f"{path}: {drawing.caption}", *(meaning for _, meaning in drawing.legend)])))
    for reason in reasons:
        click.echo(f"not drawn: {reason}", err=True)
    return 0
