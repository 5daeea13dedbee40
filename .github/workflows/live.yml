# The only workflow that tests against the hosted models. It spends money, so a person starts it.
name: Live check

on:
  workflow_dispatch:
    inputs:
      panel:
        description: The panel to try
        type: choice
        options: [current, classic]
      cases:
        description: Also debate the shipped cases
        type: boolean
        default: true

permissions:
  contents: read

jobs:
  live:
    runs-on: ubuntu-latest
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Install
        run: |
          python -m pip install --require-hashes --no-deps --requirement requirements/image.txt
          python -m pip install --no-index --no-build-isolation .
      - name: Try each seat, then measure the panel
        shell: bash
        env:
          PANEL: ${{ inputs.panel }}
          CASES: ${{ inputs.cases }}
          OPENROUTER_API_KEY: ${{ secrets.OPENROUTER_API_KEY }}
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
          GEMINI_API_KEY: ${{ secrets.GEMINI_API_KEY }}
          GLM_API_KEY: ${{ secrets.GLM_API_KEY }}
        run: |
          mkdir live
          multimind doctor --call --panel "$PANEL" | tee live/doctor.txt
          if [ "$CASES" = true ]; then
            multimind eval --panel "$PANEL" --out live | tee live/eval.txt
          fi
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: live-${{ inputs.panel }}
          path: live
