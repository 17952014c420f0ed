"""Prompt versions, and the names under which applications fetch them."""
