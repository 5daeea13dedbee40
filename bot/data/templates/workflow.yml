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
      # No checkout is needed, and the pull request's code is never run.
      - uses: <action>
        with:
          # The default panel, classic, has models that their makers have retired or soon will. It is chosen here
          # because settings are read from the base branch, which has none until this workflow is merged.
          panel: current
          openrouter-api-key: ${{ secrets.OPENROUTER_API_KEY }}
          # A maker's own key seats its model without OpenRouter:
          # anthropic-api-key: ${{ secrets.ANTHROPIC_API_KEY }}
          # openai-api-key: ${{ secrets.OPENAI_API_KEY }}
          # gemini-api-key: ${{ secrets.GEMINI_API_KEY }}
          # glm-api-key: ${{ secrets.GLM_API_KEY }}
