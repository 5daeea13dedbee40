name: Multi-Mind
description: Six models from six makers debate a pull request, and gate the merge on what survives.
branding:
  icon: users
  color: purple

# An input has no default here when an empty one leaves the choice to .github/multimind.yml or to the code.
inputs:
  github-token:
    description: Reads the pull request and writes the comment, the report and the gate.
    default: ${{ github.token }}
  openrouter-api-key:
    description: An OpenRouter key, which alone seats all six models.
  anthropic-api-key:
    description: An Anthropic key. It seats Claude, and is used before OpenRouter.
  openai-api-key:
    description: An OpenAI key. It seats GPT, and is used before OpenRouter.
  gemini-api-key:
    description: A Gemini API key. It seats Gemini, and is used before OpenRouter.
  glm-api-key:
    description: A Z.AI key. It seats GLM, and is used before OpenRouter.
  panel:
    description: classic or current. It beats the settings, whose default is classic.
  mode:
    description: auto debates code as code and PRDs as PRDs; review or prd debates in that mode alone.
    default: auto
  report:
    description: >-
      Where the report is committed: pull-request, branch or none. auto takes the pull request's branch
      once the gate passes, if that can stall no other check, and the report branch otherwise.
    default: auto
  report-branch:
    description: The branch for reports that do not go to the pull request's own, the ledger and the lessons.
    default: multimind/reports
  report-dir:
    description: The folder for reports. It beats the settings, whose default is docs/debates.
  fail-on:
    description: What blocks, in both modes (p0, disputed, p1 or never). It beats the settings, whose default is p0.
  language:
    description: Of the report and the comment, such as en or fr. It beats the settings, whose default is en.
  config:
    description: The settings file, read from the base branch. By default .github/multimind.yml, which may be absent.
  name:
    description: >-
      For one of several jobs on a pull request. It gets the status multimind/gate/NAME, its own comment and
      report, and the commands /multimind/NAME.
  proof:
    description: >-
      The job's part in testing findings, as multimind init --proof writes it: plan in the job that debates,
      and hear in the job that records the results.
  proof-plan:
    description: For proof hear, the output of that name. The job takes its other inputs from it, but for the keys.
  proof-results:
    description: For proof hear, the output results of the prove step.

outputs:
  verdict:
    description: pass, blocked or incomplete.
  gate:
    description: The state of the commit status multimind/gate, or multimind/gate/NAME (success, failure, error or pending).
  p0-count:
    description: The number of open P0 items.
  report-path:
    description: The report's path in the repository. Empty when none was committed.
  report-url:
    description: The report's address.
  comment-url:
    description: The address of the comment on the pull request.
  result-file:
    description: The result as JSON, in a file whose path is relative to the workspace.
  proving:
    description: It is true when there are tests to run.
  proof-plan:
    description: The tests, packed for the prove step and the hear job.

runs:
  using: docker
  # A public release's tags name its published image here instead.
  image: Dockerfile
