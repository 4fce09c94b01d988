"""Statements, their parser and English form, the ASP writer, the solver and proofs."""
