"""Runs the tests that seats write for their findings: the plan, the runner and the sandbox."""
