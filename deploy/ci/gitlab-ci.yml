# Copy to .gitlab-ci.yml in the services repository.
#
# Variables: CONFIG_TRANSLATOR_IMAGE, DEVICE_CONFIGS_URL, DEVICE_CONFIGS_READ_TOKEN (masked), and
#            DEVICE_CONFIGS_WRITE_TOKEN (masked, protected, and scoped to the environment "network").
# Enable merged results pipelines, or rebase first: plan reports commits missing from the source branch as reverted.
default:
  image:
    name: $CONFIG_TRANSLATOR_IMAGE
    entrypoint: [""]

variables:
  OUT_REPO_PATH: $DEVICE_CONFIGS_URL
  OUT_GIT_USERNAME: oauth2

plan:
  stage: test
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    - config-translator validate
    - OUT_GIT_PASSWORD=$DEVICE_CONFIGS_READ_TOKEN config-translator plan

translate:
  stage: deploy
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  environment: network
  resource_group: network
  variables:
    # No checkout is needed: config-translator fetches IN_REPO_PATH itself.
    GIT_STRATEGY: none
    IN_REPO_PATH: $CI_PROJECT_URL.git
    IN_BRANCH: $CI_DEFAULT_BRANCH
    IN_GIT_USERNAME: gitlab-ci-token
  script:
    - IN_GIT_PASSWORD=$CI_JOB_TOKEN OUT_GIT_PASSWORD=$DEVICE_CONFIGS_WRITE_TOKEN config-translator immediate
