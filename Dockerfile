# Except for a public release, the runner builds this at the start of each job, so it compiles nothing.
# It must run as root.
FROM python:3.13-slim

# git fetches and reads the pull request. Debian serves only its newest version, so none can be pinned.
# hadolint ignore=DL3008
RUN apt-get update -qq \
    && apt-get install -qq --yes --no-install-recommends git \
    && rm -rf /var/lib/apt/lists/*

WORKDIR /opt/multimind
COPY requirements/image.txt ./
RUN python -m pip install --quiet --no-cache-dir --require-hashes --only-binary :all: --no-deps --requirement image.txt

COPY pyproject.toml README.md LICENSE ./
COPY bot bot
# pip byte-compiles what it installs. The base ships its standard library as source, so the import
# compiles the part of it that a run needs, and shows that nothing is missing.
RUN python -m pip install --quiet --no-cache-dir --no-index --no-build-isolation . \
    && python -I -c "import bot.cli, bot.action, bot.lifecycle.dispatch, github, httpx2, tenacity, yaml"

# No shell: sh drops variables such as INPUT_GITHUB-TOKEN. -I: a `bot` folder in the workspace must not run.
ENTRYPOINT ["python", "-I", "-u", "-m", "bot", "action"]
