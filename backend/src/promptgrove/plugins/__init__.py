"""Function evaluators: finding them, checking their config and running them."""
