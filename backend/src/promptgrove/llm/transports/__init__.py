"""Ways to reach a model. Each makes one attempt and holds no policy."""
