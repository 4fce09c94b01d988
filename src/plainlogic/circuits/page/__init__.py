"""A model as one HTML page that needs no network."""

from plainlogic.circuits.page.document import to_frame, to_html

__all__ = ["to_frame", "to_html"]
