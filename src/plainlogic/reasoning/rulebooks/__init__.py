"""Policies: compiled once into a file that people review, and applied to cases."""
