
  # Runs the panel's tests. It has no secret and cannot write, because it runs the pull request's code.
  prove:
    needs: debate
    if: needs.debate.outputs.proving == 'true' && github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
    outputs:
      results: ${{ steps.prove.outputs.results }}
    steps:
      - uses: actions/checkout@v6
        with:
          ref: ${{ github.event.pull_request.head.sha }}
          fetch-depth: 0 # for the merge base
          persist-credentials: false
      # YOUR SET-UP STARTS HERE. These steps are a guess: install what your tests need, and use no secret.
<steps>
      # YOUR SET-UP ENDS HERE.
      - id: prove
        uses: <prove>
        with:
          plan: ${{ needs.debate.outputs.proof-plan }}
          # single-use: true # if this is a self-hosted runner that is thrown away after the job

  # Records the results and sets the gate, even if prove has failed. It runs none of the pull request's code.
  hear:
    needs: [debate, prove]
    if: always() && needs.debate.outputs.proving == 'true'
<as debate>
          proof: hear
          proof-plan: ${{ needs.debate.outputs.proof-plan }}
          proof-results: ${{ needs.prove.outputs.results }}
