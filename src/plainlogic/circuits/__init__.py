"""Circuits of logic gates: evaluate, simplify, explain and save."""
