rules:
  unpinned-uses:
    config:
      policies:
        "actions/*": ref-pin # GitHub's own actions, by tag; any other needs a hash
