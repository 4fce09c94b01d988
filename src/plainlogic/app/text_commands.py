"""The commands of the text half. Heavy libraries are imported inside each, to keep --help quick."""

import typer

commands = typer.Typer()
