# The specs here are judged by the compiler in this checkout, so commit with its environment active.
repos:
  - repo: local
    hooks:
      - id: clausewright
        name: clausewright check
        entry: clausewright check --staged
        language: system
        always_run: true
        pass_filenames: false
