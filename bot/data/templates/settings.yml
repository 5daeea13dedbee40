# Multi-Mind's settings, all optional. A pull request is judged by this file as it is on the base branch.
# To use an example, take the # off its lines.

# For the command line. In the Action, the workflow's `panel` input beats it.
panel: current

# Of the report and the comment.
language: <language>

# A pull request that matches every key of a rule passes as "not reviewed", and calls no model.
skip:
  # Dependabot's runs cannot see your Actions secrets. This holds only while it is the one that pushes.
  # Renovate's updates are spared a paid debate too. If you host it yourself, name its account here.
  - authors: ["dependabot[bot]", "renovate[bot]"]
    paths:
      - "{package.json,deno.json,composer.json,Gemfile,*.gemspec,go.mod,Cargo.toml,mix.exs,pubspec.yaml}"
      - "{pyproject.toml,setup.py,setup.cfg,Pipfile,*requirements*.txt,*requirements*.in,constraints*.txt}"
      - "**/requirements/*.{txt,in}"
      - "{pom.xml,*.gradle,*.gradle.kts,*.versions.toml,*.csproj,*.fsproj,Directory.Packages.props}"
      - "{Package.swift,Chart.yaml,Dockerfile,Dockerfile.*,*.Dockerfile,*compose*.yml,*compose*.yaml}"
      - "{pnpm-workspace.yaml,.pre-commit-config.yaml,action.yml,action.yaml}"
      - ".github/workflows/*.{yml,yaml}"
      - "{*.lock,*-lock.json,*-lock.yaml,*.lockfile,go.sum}"

# What blocks the merge: p0, disputed, p1 or never. With never, the panel only advises.
# Read `multimind stats` after a week or two, and write p0 once you trust it.
fail_on: never

# When there is no valid debate: block or pass.
#on_incomplete: block

# push debates each new commit; command waits for a /multimind comment.
#trigger: push

# auto has three seats read a change of up to 100 lines, which costs about half. All six join on any
# major finding, and for critical_paths.
#effort: auto

# Dollars, for a pull request in all.
#max_cost_usd: 20

# Dollars, for all pull requests in a month. Past it, a new debate waits for a /multimind comment.
#max_cost_usd_per_month: 200

# How much of the repository the seats read: what code picks for them, and how often each may ask for more.
#first_look_tokens: 12000
#lookup_turns: 3

# Who may waive and override: writers or maintainers, and whether the pull request's author may.
#waivers: {by: writers, author: true}

# Which actions also become comments on their lines: p0, p1 or none.
#inline: p0

# Where reports go. The workflow's `report-dir` input beats it.
#report_dir: docs/debates

# Files that reach no model, on top of lock files and binaries.
#ignore: ["vendor/**"]

# Public values that look like secrets. They are still masked, but not reported.
#allow_secrets: {paths: ["certs/dev/**"], values: ["hash:0123456789ab"]}

# Requirement documents. This replaces the default patterns.
#prd_paths: ["product/*.md"]

# Documents that every seat reads first.
#knowledge: ["AGENTS.md", "docs/adr/*.md"]

# Rules for some paths.
#instructions:
#  - {paths: "db/migrations/**", text: "A migration must be safe while the old version is still live."}

# Leave a seat empty, or give it another model.
#seats:
#  kimi: {enabled: false}
