name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions: {}

concurrency: release

jobs:
  release:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: write # moves the major tag
      packages: write # publishes the image
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Check that the tag is the package's version
        run: test "$GITHUB_REF_NAME" = "v$(python -c 'import bot; print(bot.__version__)')"
      - name: Build and try the image
        run: make image
      - name: Publish the image
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<< "$GH_TOKEN"
          for tag in "$GITHUB_REF_NAME" "${GITHUB_REF_NAME%%.*}"; do
            docker tag multimind "ghcr.io/${GITHUB_REPOSITORY,,}:$tag"
            docker push "ghcr.io/${GITHUB_REPOSITORY,,}:$tag"
          done
      - name: Move the major tag
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          major="${GITHUB_REF_NAME%%.*}" sha="$(git rev-parse HEAD)" api="repos/$GITHUB_REPOSITORY/git"
          if gh api --silent "$api/ref/tags/$major"; then
            gh api --silent --method PATCH "$api/refs/tags/$major" -f sha="$sha" -F force=true
          else
            gh api --silent "$api/refs" -f ref="refs/tags/$major" -f sha="$sha"
          fi
