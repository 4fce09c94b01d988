"""``python -m plainlogic``."""

from plainlogic.app.main import main

main()
