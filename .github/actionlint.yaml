paths:
  "**/*.yml":
    ignore:
      # actionlint 1.7.12 is older than this key. check-jsonschema knows it, and checks its value.
      - unexpected key "queue" for "concurrency" section
