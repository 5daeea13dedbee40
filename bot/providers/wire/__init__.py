"""Holds the HTTP protocols, one module each.

No maker's SDK is used, because a branch or a private copy of the Action builds its image on every run.
"""
