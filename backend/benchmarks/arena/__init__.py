"""A simulated provider that knows the true score of every prompt. Never offered to users."""
