"""Generating and scoring outputs, and reading the results back."""
