"""Where pull requests live: a protocol in our own words, and GitHub behind it."""
