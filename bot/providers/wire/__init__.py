"""Holds the HTTP protocols, one module each."""
