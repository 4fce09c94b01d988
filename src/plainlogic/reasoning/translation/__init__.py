"""Stage 2: a model turns each sentence into a statement, under a grammar and checks."""
