"""Rows, their column roles, and the test split."""
