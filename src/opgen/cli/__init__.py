"""The `opgen` command: arguments and printing. Each command imports `opgen.api` when it runs, so help is instant."""

import io
import os
import signal
import sys
from typing import Any

import click

from opgen import __version__
from opgen.cli import bench, derive, explain, gen, importing, init, listing, new, run, test
from opgen.errors import OpgenError

INTERNAL_ERROR = 70


class _Commands(click.Group):
    """Turns every failure into a message and an exit status."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.Abort, click.exceptions.Exit, BrokenPipeError):
            raise
        except OpgenError as error:
            message, status = "\n".join([str(error), *getattr(error, "__notes__", ())]), error.exit_status
        except KeyboardInterrupt:
            message, status = "interrupted; the same command can be run again", 128 + signal.SIGINT
        except OSError as error:
            message, status = f"{error.filename or 'opgen'}: {error.strerror or error}", 2
        except MemoryError:
            message, status = "out of memory; use smaller inputs", 2
        except Exception as error:
            if os.environ.get("OPGEN_DEBUG"):
                raise
            message = f"internal error: {error!r}; this is a bug in opgen, and OPGEN_DEBUG=1 shows where it is"
            status = INTERNAL_ERROR
        click.echo(message, err=True)
        ctx.exit(status)


@click.group(
    cls=_Commands,
    commands=[module.command for module in (new, gen, test, run, explain, bench, listing, init, importing, derive)],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Exit status: 0 success, 1 a check failed, 2 wrong input or set-up, 70 a bug.",
)
@click.version_option(__version__, prog_name="opgen")
def commands() -> None:
    """Generates AscendC operators from YAML specs and tests them on a CPU simulator.

    Start with: opgen new relu6 && opgen test relu6
    """


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # A terminal that cannot show Chinese still gets the message.
            stream.reconfigure(errors="backslashreplace")
    # Exiting, rather than dying, removes scratch folders.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    commands(prog_name="opgen")
