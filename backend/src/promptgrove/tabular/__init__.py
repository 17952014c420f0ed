"""Dataset files in and out. Nothing here touches the database or the network."""
