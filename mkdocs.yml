site_name: Clausewright
strict: true
validation: {omitted_files: warn, unrecognized_links: warn, anchors: warn}
nav:
  - index.md
  - Start: [tutorial.md, starting.md, commands.md, diagnostics.md]
  - Write: [language.md, rules.md, cases.md, assertions.md, hand-written-tests.md, properties.md, judge.md]
  - Attach: [suite.md, agents.md, frameworks.md, models.md]
  - Run: [hook.md, running.md, matrix.md, mutate.md]
  - Release: [history.md, gate.md, shadow.md, audit.md, walkthrough.md]
  - Inside: [architecture.md, speed.md]
not_in_nav: /matrices/
