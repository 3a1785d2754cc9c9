- id: clausewright
  name: clausewright check
  description: Fails while a staged clause lacks its cases, or a staged generated file is not current.
  entry: clausewright check --staged
  language: python
  # With a `files:` pattern, a commit that only deletes a spec would skip the hook.
  always_run: true
  pass_filenames: false
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0
