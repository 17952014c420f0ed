"""Make LLM prompts better, and prove it on untouched rows."""
