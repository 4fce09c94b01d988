"""The commands of the table half. Heavy libraries are imported inside each, to keep --help quick."""

import typer

commands = typer.Typer()
