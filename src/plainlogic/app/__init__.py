"""The command line and HTML pages."""
