"""Runs a model on this machine with mistral.rs, for `--local`."""
