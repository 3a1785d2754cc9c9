agent: agent:reply
shadow: {window: 2}
tools:
  enrol: {returns: {seat: 1}}
  note: {returns: true}
  seats: {read_only: true, parameters: {course: string}, returns: {free: 3}}
properties:
  grounded: {type: grounding, tier: tier, match: course, similarity: similarity}
  covers: {type: coverage, fields: [skills], table: courses.csv, key: course, column: skill, row: course, share: 1, weight: weight, min_weight: 0.5}
  invents-nothing: {type: allow-list, fields: [skills], table: courses.csv, column: skill, generic: [Practice]}
  timeline: {type: timeline, total_hours: hours, weekly_hours: facts.weekly, weeks: weeks, label: outlook, deadline: facts.deadline, now: facts.today}
  shape: {type: schema, schema: plan.json}
  parses: {type: valid-json}
  known-tier: {type: enum, field: tier, values: [exact, alias]}
  short: {type: python, function: "rules:is_short", parameters: [most]}
rubrics:
  polite: {rubric: It is polite.}
judge:
  provider: openai
  model: stand-in
  calibration: {labels: labels.csv, floor: 0.7, weighting: quadratic, min_examples: 4}
