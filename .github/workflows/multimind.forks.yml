# A fork's own run cannot write a status. This one takes a pass back when such a pull request changes its base.
# It needs no key, calls no model and runs no code of the fork. Without forks you can delete it.
name: Multi-Mind for forks

on:
  workflow_run: # zizmor: ignore[dangerous-triggers] it reads nothing that the fork's run made
    workflows: [Multi-Mind]
    types: [requested]

permissions: {}

jobs:
  follow:
    if: >-
      github.event.workflow_run.event == 'pull_request' &&
      github.event.workflow_run.head_repository.full_name != github.repository
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: read
      pull-requests: read
      statuses: write # sets multimind/gate
    steps:
      - uses: actions/checkout@v6
        with:
          ref: ${{ github.event.repository.default_branch }}
          persist-credentials: false
      - uses: ./ # zizmor: ignore[self-repository] it must be that checkout, not the workflow's commit
