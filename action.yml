name: ard-check
description: Check ARD manifests, sites, cards, skills and registries, or agentrc files, and annotate what is wrong.
inputs:
  args:
    description: The command, its targets and its flags, separated by blanks or line breaks. There is no quoting.
    default: check
  download-base:
    description: The URL of a folder that holds the release archives and SHA256SUMS. Without it, the action builds itself.
    default: ""
  format:
    description: The report for the job's log.
    default: github
outputs:
  sarif-file:
    description: The path of the SARIF report, for a later step to upload. It is also written when the check fails.
    value: ${{ steps.check.outputs.sarif-file }}
runs:
  using: composite
  steps:
    # Inputs reach the shell only through the environment, so none can become a command.
    - name: Install ard-check
      shell: bash
      env:
        ARD_CHECK_DOWNLOAD_BASE: ${{ inputs.download-base }}
      run: |
        export ARD_CHECK_INSTALL_DIR="$RUNNER_TEMP/ard-check"
        cd "$GITHUB_ACTION_PATH"
        if [ -n "$ARD_CHECK_DOWNLOAD_BASE" ]; then
          sh scripts/install.sh
        else
          npx -y deno@2.9.6 task install
        fi
        echo "$ARD_CHECK_INSTALL_DIR" >> "$GITHUB_PATH"
    - name: Run ard-check
      id: check
      shell: bash
      env:
        ARGS: ${{ inputs.args }}
        FORMAT: ${{ inputs.format }}
      run: |
        read -r -d '' -a words <<< "$ARGS" || true
        sarif="$RUNNER_TEMP/ard-check/report-$$-$RANDOM.sarif"
        echo "sarif-file=$sarif" >> "$GITHUB_OUTPUT"
        "$RUNNER_TEMP/ard-check/ard-check" "${words[@]}" --format "$FORMAT" \
          --format "markdown=$GITHUB_STEP_SUMMARY" --format "sarif=$sarif"
