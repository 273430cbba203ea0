"""`lfl help`."""

import click

from lfl.cli.main import lfl
from lfl.reports import reference


@click.command()
@click.argument("name", required=False)
@click.option("--markdown", is_flag=True, help="Print the whole reference as a Markdown page.")
@click.pass_context
def command(context: click.Context, name: str | None, markdown: bool) -> None:
    """Explain a built-in name or a theorem, or list them all."""
    if markdown:
        click.echo(reference.reference_page())
    elif name is None:
        click.echo(reference.overview())
    elif text := reference.help_text(name):
        click.echo(text)
    elif name in lfl.list_commands(context) and (other := lfl.get_command(context, name)):
        click.echo(other.get_help(click.Context(other, context.parent, name)))
    else:
        similar = reference.similar_names(name)
        advice = f"see {', '.join(similar)}" if similar else "`lfl help` lists them all"
        raise click.ClickException(f"there is no built-in name {name}; {advice}")
