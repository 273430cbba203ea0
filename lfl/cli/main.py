"""The entry point: finds the subcommand, and turns every way of failing into a message and an exit status."""

import errno
import gc
import os
import signal
import sys
from importlib import import_module

import click

from lfl import __version__
from lfl.cli import commands, streams
from lfl.runner import alarm

INTERNAL_ERROR = 4

_MEANT = {
    **{keyword: f"check -e '{keyword} ...'" for keyword in ("claim", "show")},
    **dict.fromkeys(("run", "prove"), "check"),
    "version": "--version",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        files = os.listdir(commands.__path__[0])
        return sorted(name.removesuffix(".py") for name in files if name.endswith(".py") and name[0] != "_")

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        names = self.list_commands(ctx)
        if cmd_name in names:
            command: click.Command = import_module(f"{commands.__name__}.{cmd_name}").command
            command.name = cmd_name
            return command
        if ctx.resilient_parsing:
            return None
        from difflib import get_close_matches

        close = [f"check {cmd_name}"] if cmd_name.endswith(".lfl") else get_close_matches(cmd_name, names, 1)
        close = [_MEANT[cmd_name]] if cmd_name in _MEANT else close
        advice = f"; did you mean `lfl {close[0]}`?" if close else ""
        raise click.UsageError(f"there is no command {cmd_name}{advice}", ctx)


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="lfl %(version)s")
def lfl() -> None:
    """A proof checker and counterexample finder for formal learning theory."""


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # starting idle threads would slow the import of numpy
    gc.set_threshold(100_000)  # syntax trees and terms hold no cycles, so frequent collection only costs time
    streams.guard()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # as Ctrl-C does, it prints what is finished
    alarm.reserve()
    try:
        status = lfl.main(prog_name="lfl", standalone_mode=False)
    except click.ClickException as error:
        error.show()
        status = 2
    except click.Abort:
        click.echo("interrupted", err=True)
        status = 130
    except Exception as error:
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            click.echo(f"Error: cannot write the output: {error.strerror}", err=True)
            sys.exit(2)
        if os.environ.get("LFL_TRACEBACK"):
            raise
        cause = f"{type(error).__name__}: {error}".strip().splitlines()[-1]
        click.echo(f"internal error: {cause}\nThis is a fault in lfl. Set LFL_TRACEBACK=1 to see where.", err=True)
        status = INTERNAL_ERROR
    gc.freeze()  # spares the interpreter a last, full collection
    sys.exit(streams.final_status(status if isinstance(status, int) else 0))
