# Copy to .github/workflows/ in the services repository.
#
# Variables: CONFIG_TRANSLATOR_IMAGE, and DEVICE_CONFIGS_URL.
# Secrets:   DEVICE_CONFIGS_READ_TOKEN for the repository, and DEVICE_CONFIGS_WRITE_TOKEN for the environment "network"
#            only. Restrict deployments to that environment to the default branch.
# For a private image, add credentials to both containers.
name: network

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

env:
  OUT_REPO_PATH: ${{ vars.DEVICE_CONFIGS_URL }}

defaults:
  run:
    shell: bash

jobs:
  plan:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    container:
      image: ${{ vars.CONFIG_TRANSLATOR_IMAGE }}
      # The runner's directories are not writable by the image's default user.
      options: --user root
    steps:
      # Checks out the pull request's merge commit.
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: config-translator validate --output github
      - run: config-translator plan --output markdown | tee -a "$GITHUB_STEP_SUMMARY"
        # Pull requests from forks have no access to secrets.
        if: github.event.pull_request.head.repo.full_name == github.repository
        env:
          OUT_GIT_PASSWORD: ${{ secrets.DEVICE_CONFIGS_READ_TOKEN }}

  translate:
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    environment: network
    # Each run translates the branch's tip, so a queued run can safely be superseded by a newer one.
    concurrency: network
    container:
      image: ${{ vars.CONFIG_TRANSLATOR_IMAGE }}
      options: --user root
    steps:
      - run: config-translator immediate
        env:
          IN_REPO_PATH: ${{ github.server_url }}/${{ github.repository }}.git
          IN_BRANCH: ${{ github.ref_name }}
          IN_GIT_USERNAME: x-access-token
          IN_GIT_PASSWORD: ${{ github.token }}
          OUT_GIT_PASSWORD: ${{ secrets.DEVICE_CONFIGS_WRITE_TOKEN }}
