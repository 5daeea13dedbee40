"""The HTTP protocols, one module each."""
