"""Identity papers: what their printed face and their machine-readable zone say together."""
