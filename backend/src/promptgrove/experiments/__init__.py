"""Experiment files: one YAML file that names the data, the prompt and the evaluators."""
