name: Mendwright
description: Reviews edits to Playwright tests, judges a run's failures, and opens a pull request with proven repairs
inputs:
  command:
    description: review, restore, heal or publish
    required: true
  directory:
    description: The folder of the Playwright config, if it is not the repository's root
    default: ''
  config:
    description: The config's file in that folder, if it has an unusual name
    default: ''
  name:
    description: Keeps the comments, artifacts, caches and branches of several suites apart
    default: mendwright
  blobs:
    description: For heal, a pattern for the artifacts that hold blob reports. Without it, heal runs the suite
    default: ''
  repair:
    description: For heal, true hands the automatic repairs to publish, which opens a pull request
    default: 'false'
  fail-on:
    description: For review, the mildest decision that fails the job, review or blocked
    default: review
  token:
    description: For review and publish. No other command is given it
    default: ${{ github.token }}
outputs:
  pull-request:
    description: After publish, the number of the pull request with the repairs, if there is one
    value: ${{ steps.github.outputs.pull-request }}

# No expression stands in a script: values reach one only as variables.
runs:
  using: composite
  steps:
    # It is built from the commit that the workflow names, so a pull request's packages have no part in it.
    - name: Build the action
      if: inputs.command != 'restore'
      shell: bash
      working-directory: ${{ github.action_path }}
      run: test -f dist/action.js || npm ci --include=dev --no-audit --no-fund --loglevel=error

    # The last step checks those of review and publish.
    - name: Check the inputs
      if: inputs.command != 'restore' && inputs.command != 'review' && inputs.command != 'publish'
      shell: bash
      run: node "$GITHUB_ACTION_PATH/dist/action.js" check
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_NAME: ${{ inputs.name }}
        INPUT_REPAIR: ${{ inputs.repair }}

    - name: Restore memory and history
      if: inputs.command == 'restore' || inputs.command == 'heal'
      uses: actions/cache/restore@v4
      with:
        path: |
          ${{ inputs.directory && format('{0}/', inputs.directory) }}.mendwright/runs
          ${{ inputs.directory && format('{0}/', inputs.directory) }}.mendwright/memory
        key: ${{ inputs.name }}-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: ${{ inputs.name }}-

    - name: Let committed memory win over the cache
      if: inputs.command == 'restore' || inputs.command == 'heal'
      shell: bash
      working-directory: ./${{ inputs.directory }}
      run: git ls-files -z .mendwright/memory | xargs -0r git --literal-pathspecs checkout --

    - name: Download the blob reports
      if: inputs.command == 'heal' && inputs.blobs != ''
      uses: actions/download-artifact@v4
      with:
        pattern: ${{ inputs.blobs }}
        path: ${{ runner.temp }}/${{ inputs.name }}-blobs

    - name: Merge the shards
      id: merge
      if: inputs.command == 'heal' && inputs.blobs != ''
      shell: bash
      run: node "$GITHUB_ACTION_PATH/dist/action.js" merge
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_NAME: ${{ inputs.name }}
        INPUT_DIRECTORY: ${{ inputs.directory }}
        INPUT_CONFIG: ${{ inputs.config }}

    # This comes before the repairs, after which memory would fit tests that the default branch does not have yet.
    - name: Keep memory and history
      if: steps.merge.outcome == 'success' && github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
      uses: actions/cache/save@v4
      with:
        path: |
          ${{ inputs.directory && format('{0}/', inputs.directory) }}.mendwright/runs
          ${{ inputs.directory && format('{0}/', inputs.directory) }}.mendwright/memory
        key: ${{ inputs.name }}-${{ github.run_id }}-${{ github.run_attempt }}

    - name: Heal
      id: heal
      if: inputs.command == 'heal'
      shell: bash
      run: node "$GITHUB_ACTION_PATH/dist/action.js" heal
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_NAME: ${{ inputs.name }}
        INPUT_DIRECTORY: ${{ inputs.directory }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_BLOBS: ${{ inputs.blobs }}
        INPUT_REPAIR: ${{ inputs.repair }}
        INPUT_MERGE_PROBLEM: ${{ steps.merge.outputs.problem }}

    - name: Upload the report
      if: ${{ !cancelled() && steps.heal.outputs.reported == 'true' }}
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.name }}-report
        path: ${{ inputs.directory && format('{0}/', inputs.directory) }}mendwright-report
        include-hidden-files: true
        overwrite: true

    - name: Hand the result to publish
      if: ${{ !cancelled() && steps.heal.outputs.reported == 'true' }}
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.name }}-result
        path: ${{ runner.temp }}/${{ inputs.name }}-result
        overwrite: true

    - name: Download the result of heal
      if: inputs.command == 'publish'
      # Without a result, the comment says that heal did not finish.
      continue-on-error: true
      uses: actions/download-artifact@v4
      with:
        name: ${{ inputs.name }}-result
        path: ${{ runner.temp }}/${{ inputs.name }}-result

    # The one step that has the token. It runs none of the project's code.
    - name: Review or publish
      id: github
      if: inputs.command == 'review' || inputs.command == 'publish'
      shell: bash
      run: node "$GITHUB_ACTION_PATH/dist/action.js" "$INPUT_COMMAND"
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_NAME: ${{ inputs.name }}
        INPUT_DIRECTORY: ${{ inputs.directory }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_TOKEN: ${{ inputs.token }}
