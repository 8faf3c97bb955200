"""The commands, as `--help` describes them."""

import inspect

import click

from doc_tables.markdown import block, code, heading, prose, table
from opgen import cli

_VERBATIM = "\b\n"


def commands(level: int = 2) -> None:
    for name, command in cli.commands.commands.items():
        context = click.Context(command)
        heading(level, f"opgen {name}")
        block(f"```text\nopgen {name} {' '.join(command.collect_usage_pieces(context))}\n```")
        _paragraphs(command.help)
        records = (each.get_help_record(context) for each in command.params if isinstance(each, click.Option))
        if options := list(filter(None, records)):
            table(("Option", "Meaning"), ((code(flags), meaning) for flags, meaning in options))
        _paragraphs(command.epilog)


def _paragraphs(text: str | None) -> None:
    for paragraph in filter(None, inspect.cleandoc(text or "").split("\n\n")):
        is_verbatim = paragraph.startswith(_VERBATIM)
        block(f"```text\n{paragraph.removeprefix(_VERBATIM)}\n```" if is_verbatim else prose(paragraph))
