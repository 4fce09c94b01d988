"""From written clauses to atoms and measures, with one vocabulary for the whole text."""
