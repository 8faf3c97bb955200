"""Runs `opgen` commands in this process, in the working folder."""

import shlex

from click.testing import CliRunner, Result

from opgen.cli import commands


def opgen(line: str, status: int = 0) -> Result:
    """Fails unless the command exits with `status`."""
    result = CliRunner().invoke(commands, shlex.split(line), env={"OPGEN_DEBUG": "1"}, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result
