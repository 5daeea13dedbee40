"""Credentials: finding them, and masking them before a text leaves the machine.

No scanner is built in. kingfisher and pybetterleaks would add 25 to 35 MB to every job's install, and
detect-secrets takes seconds for a megabyte, too slow for look-ups, which mask every file that they open.
"""
