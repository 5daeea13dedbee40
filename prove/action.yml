name: Multi-Mind prove
description: Runs the tests that the panel wrote for its findings, in a job that has no secret.

inputs:
  plan:
    description: The output proof-plan of the job that debated.
    required: true
  single-use:
    description: Set it to true if this self-hosted runner is thrown away after the job. Otherwise no test runs on one.
    default: "false"

outputs:
  results:
    description: For the input proof-results of the job that hears them.
    value: ${{ steps.run.outputs.results }}

runs:
  using: composite
  steps:
    - id: run
      shell: bash
      env:
        PROOF_PLAN: ${{ inputs.plan }}
        SINGLE_USE: ${{ inputs.single-use }}
      run: python3 -I "$GITHUB_ACTION_PATH/../bot/proof/runner.py"
