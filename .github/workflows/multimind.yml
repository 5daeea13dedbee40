# Require the status multimind/gate, not this job. Add no `paths:` filter: a pull request
# that starts no run gets no status, and waits for ever.
name: Multi-Mind

on:
  pull_request:
    types: [opened, synchronize, reopened, ready_for_review, edited, labeled, unlabeled, closed]
  issue_comment: # zizmor: ignore[dangerous-triggers] no code from the pull request is run
    types: [created]
  pull_request_review_comment:
    types: [created]
  merge_group:
    types: [checks_requested]

permissions: {}

jobs:
  debate:
    # An edit counts only when it changes the base, and a comment only when it may hold a command.
    # The action itself asks GitHub whether the comment's author has write access.
    if: >-
      (!github.event.comment && (github.event.action != 'edited' || github.event.changes.base)) ||
      (contains(github.event.comment.body, '/multimind') && github.event.comment.user.type != 'Bot' &&
      (github.event.issue.pull_request || github.event.pull_request))
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      checks: read # a report is never committed over another check
      contents: write # commits the report, and resolves its own threads
      issues: read # the issues that a pull request closes are its requirements
      pull-requests: write # comments
      statuses: write # sets multimind/gate
    # A pull request's runs take turns, and none cancels a paid debate. Decisions do not wait for one.
    concurrency:
      group: >-
        multimind-${{ github.event.pull_request.number || github.event.issue.number || github.sha }}-${{
        (contains(github.event.comment.body, '/multimind waive') ||
        contains(github.event.comment.body, '/multimind unwaive') ||
        contains(github.event.comment.body, '/multimind decide') ||
        contains(github.event.comment.body, '/multimind override')) && 'decision' || 'debate' }}
      queue: max
    steps:
      # The default branch's bot is the judge, so that a pull request cannot change its own.
      - uses: actions/checkout@v6
        with:
          ref: ${{ github.event.repository.default_branch }}
          persist-credentials: false
      - uses: ./ # zizmor: ignore[self-repository] it must be that checkout, not the workflow's commit
        with:
          panel: current
          openrouter-api-key: ${{ secrets.OPENROUTER_API_KEY }}
