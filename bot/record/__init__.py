"""The types that every layer shares, and the protocols for asking a seat and looking up code."""
