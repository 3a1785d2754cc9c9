agent: pipeline:study_plan
depends_on: [data]

properties:
  grounding:
    type: grounding
    tier: grounding.tier
    match: grounding.role
    similarity: grounding.similarity

  # Both of these take the role from the output, so that a wrong role fails grounding alone.
  coverage:
    type: coverage
    fields: [steps.skill]
    table: data/skills.csv
    key: role
    row: grounding.role
    column: name
    weight: weight
    min_weight: 0.7
    share: 0.8
  allow-list:
    type: allow-list
    fields: [steps.skill, certificates]
    table: data/skills.csv
    key: role
    row: grounding.role
    column: name
    generic: [Portfolio project, Mock interviews]
    variants:
      AWS Solutions Architect – Associate: [AWS SA-A]
      Certified Kubernetes Administrator: [CKA]

  timeline:
    type: timeline
    total_hours: steps.hours
    weekly_hours: facts.weekly_hours
    weeks: weeks
    label: reality_check
    deadline: facts.deadline
    now: facts.today
