"""The gateway that every model call passes, and its transports."""
