"""The ``plainlogic`` command."""

import sys

import typer

from plainlogic.app import (
    audit_commands,
    export_commands,
    rule_commands,
    table_commands,
    text_commands,
)
from plainlogic.errors import InputError, ModelError

app = typer.Typer(
    help="Decisions that a person can read and a solver can check.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.add_typer(text_commands.commands)
app.add_typer(rule_commands.commands)
app.add_typer(table_commands.commands)
app.add_typer(audit_commands.commands)
app.add_typer(export_commands.commands)


def main() -> None:
    """Run the command line, and turn expected faults into one line and an exit status."""
    try:
        app(prog_name="plainlogic")
    except (InputError, ModelError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(3 if isinstance(error, ModelError) else 2)
