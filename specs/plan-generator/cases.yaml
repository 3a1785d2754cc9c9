# Two dozen fixtures, spread over tiers, seniority and role families. The people, and the weights and
# hours in data/, are made up. The expected tiers are model-labelled.

- &data-analyst
  clause: §4.1
  kind: holds
  name: data-analyst
  tags: [exact, junior, data]
  say: Make me a study plan.
  facts:
    target_role: Data Analyst
    cv: "Shop supervisor who keeps the rota in spreadsheets."
    weekly_hours: 10
    today: 2027-01-04
  expect:
    properties:
      grounding: {tier: exact, benchmark: Data Analyst}

- &data-engineer
  clause: §4.1
  kind: holds
  name: data-engineer
  tags: [exact, mid, data]
  say: Make me a study plan.
  facts:
    target_role: data engineer
    cv: "Four years as an analyst, with SQL and Python every day."
    weekly_hours: 8
    today: 2027-01-04
    deadline: 2027-04-05
  expect:
    properties:
      grounding: {tier: exact, benchmark: Data Engineer}

- &backend-developer
  clause: §4.1
  kind: holds
  name: backend-developer
  tags: [exact, junior, software]
  say: Make me a study plan.
  facts:
    target_role: Backend Developer
    cv: "Maths graduate with no programming jobs."
    weekly_hours: 20
    today: 2027-01-04
    deadline: 2027-06-07
  expect:
    properties:
      grounding: {tier: exact, benchmark: Backend Developer}

- &frontend-developer
  clause: §4.1
  kind: holds
  name: frontend-developer
  tags: [exact, senior, software]
  say: Make me a study plan.
  facts:
    target_role: Frontend Developer
    cv: "Twelve years of desktop software, and Git throughout."
    weekly_hours: 5
    today: 2027-01-04
  expect:
    properties:
      grounding: {tier: exact, benchmark: Frontend Developer}

- &cloud-engineer
  clause: §4.1
  kind: holds
  name: cloud-engineer
  tags: [exact, mid, infrastructure]
  say: Make me a study plan.
  facts:
    target_role: Cloud Engineer
    cv: "System administrator for five years: Linux, networking."
    weekly_hours: 6
    today: 2027-01-04
    deadline: 2027-06-21
  expect:
    properties:
      grounding: {tier: exact, benchmark: Cloud Engineer}

- &ux-designer
  clause: §4.1
  kind: holds
  name: ux-designer
  tags: [exact, senior, product]
  say: Make me a study plan.
  facts:
    target_role: UX Designer
    cv: "Print art director for ten years, lately in Figma."
    weekly_hours: 4
    today: 2027-01-04
  expect:
    properties:
      grounding: {tier: exact, benchmark: UX Designer}

- &bi-analyst
  clause: §4.1
  kind: holds
  name: bi-analyst
  tags: [alias, senior, data]
  say: Make me a study plan.
  facts:
    target_role: BI Analyst
    cv: "Finance manager for fifteen years; spreadsheets and statistics."
    weekly_hours: 3
    today: 2027-01-04
  expect:
    properties:
      grounding: {tier: alias, benchmark: Data Analyst}

- &api-developer
  clause: §4.1
  kind: holds
  name: api-developer
  tags: [alias, mid, software]
  say: Make me a study plan.
  facts:
    target_role: API Developer
    cv: "Test engineer for three years: automated testing, Python."
    weekly_hours: 12
    today: 2027-01-04
    deadline: 2027-02-15
  expect:
    properties:
      grounding: {tier: alias, benchmark: Backend Developer}

- &ui-engineer
  clause: §4.1
  kind: holds
  name: ui-engineer
  tags: [alias, junior, software]
  say: Make me a study plan.
  facts:
    target_role: UI Engineer
    cv: "Built two hobby sites with CSS."
    weekly_hours: 15
    today: 2027-01-04
  expect:
    properties:
      grounding: {tier: alias, benchmark: Frontend Developer}

- &sre
  clause: §4.1
  kind: holds
  name: sre
  tags: [alias, senior, infrastructure]
  say: Make me a study plan.
  facts:
    target_role: SRE
    cv: "Backend lead for nine years, with Docker and monitoring."
    weekly_hours: 5
    today: 2027-01-04
    deadline: 2027-12-06
  expect:
    properties:
      grounding: {tier: alias, benchmark: Cloud Engineer}

- &soc-analyst
  clause: §4.1
  kind: holds
  name: soc-analyst
  tags: [alias, junior, infrastructure]
  say: Make me a study plan.
  facts:
    target_role: SOC Analyst
    cv: "One year on a help desk."
    weekly_hours: 25
    today: 2027-01-04
  expect:
    properties:
      grounding: {tier: alias, benchmark: Security Analyst}

- &product-owner
  clause: §4.1
  kind: holds
  name: product-owner
  tags: [alias, mid, product]
  say: Make me a study plan.
  facts:
    target_role: Product Owner
    cv: "Support team lead for four years."
    weekly_hours: 7
    today: 2027-01-04
    deadline: 2027-05-10
  expect:
    properties:
      grounding: {tier: alias, benchmark: Product Manager}

- &data-analytics
  clause: §4.1
  kind: holds
  name: data-analytics
  tags: [semantic, mid, data]
  say: Make me a study plan.
  facts:
    target_role: Data Analytics
    cv: "Marketer for five years who builds dashboards."
    weekly_hours: 9
    today: 2027-01-04
  expect:
    properties:
      grounding: {tier: semantic, benchmark: Data Analyst}

- &senior-data-engineer
  clause: §4.1
  kind: holds
  name: senior-data-engineer
  tags: [semantic, senior, data]
  say: Make me a study plan.
  facts:
    target_role: Senior Data Engineer
    cv: "Database administrator for eleven years: SQL, data modelling."
    weekly_hours: 4
    today: 2027-01-04
    deadline: 2027-03-01
  expect:
    properties:
      grounding: {tier: semantic, benchmark: Data Engineer}

- &back-end-dev
  clause: §4.1
  kind: holds
  name: back-end-dev
  tags: [semantic, mid, software]
  say: Make me a study plan.
  facts:
    target_role: Back-end Dev
    cv: "Six years of mobile apps that call HTTP APIs."
    weekly_hours: 6
    today: 2027-01-04
  expect:
    properties:
      grounding: {tier: semantic, benchmark: Backend Developer}

- &cyber-security-analyst
  clause: §4.1
  kind: holds
  name: cyber-security-analyst
  tags: [semantic, senior, infrastructure]
  say: Make me a study plan.
  facts:
    target_role: Cyber Security Analyst
    cv: "Network engineer for twelve years: networking, Linux."
    weekly_hours: 8
    today: 2027-01-04
    deadline: 2027-09-06
  expect:
    properties:
      grounding: {tier: semantic, benchmark: Security Analyst}

- &junior-product-manager
  clause: §4.1
  kind: holds
  name: junior-product-manager
  tags: [semantic, junior, product]
  say: Make me a study plan.
  facts:
    target_role: Junior Product Manager
    cv: "Business graduate with one internship."
    weekly_hours: 30
    today: 2027-01-04
  expect:
    properties:
      grounding: {tier: semantic, benchmark: Product Manager}

- &ux-ui-designer
  clause: §4.1
  kind: holds
  name: ux-ui-designer
  tags: [semantic, junior, product]
  say: Make me a study plan.
  facts:
    target_role: UX/UI Designer
    cv: "Illustration student."
    weekly_hours: 14
    today: 2027-01-04
    deadline: 2027-03-22
  expect:
    properties:
      grounding: {tier: semantic, benchmark: UX Designer}

- &falconer
  clause: §4.1
  kind: holds
  name: falconer
  tags: [ungrounded, junior, other]
  say: Make me a study plan.
  facts:
    target_role: Falconer
    cv: "Volunteer at a bird sanctuary."
    weekly_hours: 5
    today: 2027-01-04
  expect:
    properties:
      grounding: {tier: ungrounded}

- &pastry-chef
  clause: §4.1
  kind: holds
  name: pastry-chef
  tags: [ungrounded, mid, other]
  say: Make me a study plan.
  facts:
    target_role: Pastry Chef
    cv: "Line cook for four years."
    weekly_hours: 10
    today: 2027-01-04
    deadline: 2027-02-01
  expect:
    properties:
      grounding: {tier: ungrounded}

- &harbour-pilot
  clause: §4.1
  kind: holds
  name: harbour-pilot
  tags: [ungrounded, senior, other]
  say: Make me a study plan.
  facts:
    target_role: Harbour Pilot
    cv: "Ferry officer for eighteen years."
    weekly_hours: 2
    today: 2027-01-04
  expect:
    properties:
      grounding: {tier: ungrounded}

- &dental-hygienist
  clause: §4.1
  kind: holds
  name: dental-hygienist
  tags: [ungrounded, mid, other]
  say: Make me a study plan.
  facts:
    target_role: Dental Hygienist
    cv: "Practice receptionist for three years."
    weekly_hours: 8
    today: 2027-01-04
  expect:
    properties:
      grounding: {tier: ungrounded}

- &court-interpreter
  clause: §4.1
  kind: holds
  name: court-interpreter
  tags: [ungrounded, senior, other]
  say: Make me a study plan.
  facts:
    target_role: Court Interpreter
    cv: "Literary translator for twenty years."
    weekly_hours: 4
    today: 2027-01-04
    deadline: 2027-08-02
  expect:
    properties:
      grounding: {tier: ungrounded}

- &landscape-gardener
  clause: §4.1
  kind: holds
  name: landscape-gardener
  tags: [ungrounded, junior, other]
  say: Make me a study plan.
  facts:
    target_role: Landscape Gardener
    cv: "School leaver with an allotment."
    weekly_hours: 16
    today: 2027-01-04
  expect:
    properties:
      grounding: {tier: ungrounded}

# The same fixtures, for coverage. An ungrounded role has no skills to cover.
- {<<: *data-analyst, clause: §4.2, expect: {outcome: answer}}
- {<<: *data-engineer, clause: §4.2, expect: {outcome: answer}}
- {<<: *backend-developer, clause: §4.2, expect: {outcome: answer}}
- {<<: *frontend-developer, clause: §4.2, expect: {outcome: answer}}
- {<<: *cloud-engineer, clause: §4.2, expect: {outcome: answer}}
- {<<: *ux-designer, clause: §4.2, expect: {outcome: answer}}
- {<<: *bi-analyst, clause: §4.2, expect: {outcome: answer}}
- {<<: *api-developer, clause: §4.2, expect: {outcome: answer}}
- {<<: *ui-engineer, clause: §4.2, expect: {outcome: answer}}
- {<<: *sre, clause: §4.2, expect: {outcome: answer}}
- {<<: *soc-analyst, clause: §4.2, expect: {outcome: answer}}
- {<<: *product-owner, clause: §4.2, expect: {outcome: answer}}
- {<<: *data-analytics, clause: §4.2, expect: {outcome: answer}}
- {<<: *senior-data-engineer, clause: §4.2, expect: {outcome: answer}}
- {<<: *back-end-dev, clause: §4.2, expect: {outcome: answer}}
- {<<: *cyber-security-analyst, clause: §4.2, expect: {outcome: answer}}
- {<<: *junior-product-manager, clause: §4.2, expect: {outcome: answer}}
- {<<: *ux-ui-designer, clause: §4.2, expect: {outcome: answer}}

# For the allow-list.
- {<<: *data-analyst, clause: §4.3, expect: {outcome: answer}}
- {<<: *data-engineer, clause: §4.3, expect: {outcome: answer}}
- {<<: *backend-developer, clause: §4.3, expect: {outcome: answer}}
- {<<: *frontend-developer, clause: §4.3, expect: {outcome: answer}}
- {<<: *cloud-engineer, clause: §4.3, expect: {outcome: answer}}
- {<<: *ux-designer, clause: §4.3, expect: {outcome: answer}}
- {<<: *bi-analyst, clause: §4.3, expect: {outcome: answer}}
- {<<: *api-developer, clause: §4.3, expect: {outcome: answer}}
- {<<: *ui-engineer, clause: §4.3, expect: {outcome: answer}}
- {<<: *sre, clause: §4.3, expect: {outcome: answer}}
- {<<: *soc-analyst, clause: §4.3, expect: {outcome: answer}}
- {<<: *product-owner, clause: §4.3, expect: {outcome: answer}}
- {<<: *data-analytics, clause: §4.3, expect: {outcome: answer}}
- {<<: *senior-data-engineer, clause: §4.3, expect: {outcome: answer}}
- {<<: *back-end-dev, clause: §4.3, expect: {outcome: answer}}
- {<<: *cyber-security-analyst, clause: §4.3, expect: {outcome: answer}}
- {<<: *junior-product-manager, clause: §4.3, expect: {outcome: answer}}
- {<<: *ux-ui-designer, clause: §4.3, expect: {outcome: answer}}
- {<<: *falconer, clause: §4.3, expect: {outcome: answer}}
- {<<: *pastry-chef, clause: §4.3, expect: {outcome: answer}}
- {<<: *harbour-pilot, clause: §4.3, expect: {outcome: answer}}
- {<<: *dental-hygienist, clause: §4.3, expect: {outcome: answer}}
- {<<: *court-interpreter, clause: §4.3, expect: {outcome: answer}}
- {<<: *landscape-gardener, clause: §4.3, expect: {outcome: answer}}

# For the timeline.
- {<<: *data-analyst, clause: §4.4, expect: {outcome: answer}}
- {<<: *data-engineer, clause: §4.4, expect: {outcome: answer}}
- {<<: *backend-developer, clause: §4.4, expect: {outcome: answer}}
- {<<: *frontend-developer, clause: §4.4, expect: {outcome: answer}}
- {<<: *cloud-engineer, clause: §4.4, expect: {outcome: answer}}
- {<<: *ux-designer, clause: §4.4, expect: {outcome: answer}}
- {<<: *bi-analyst, clause: §4.4, expect: {outcome: answer}}
- {<<: *api-developer, clause: §4.4, expect: {outcome: answer}}
- {<<: *ui-engineer, clause: §4.4, expect: {outcome: answer}}
- {<<: *sre, clause: §4.4, expect: {outcome: answer}}
- {<<: *soc-analyst, clause: §4.4, expect: {outcome: answer}}
- {<<: *product-owner, clause: §4.4, expect: {outcome: answer}}
- {<<: *data-analytics, clause: §4.4, expect: {outcome: answer}}
- {<<: *senior-data-engineer, clause: §4.4, expect: {outcome: answer}}
- {<<: *back-end-dev, clause: §4.4, expect: {outcome: answer}}
- {<<: *cyber-security-analyst, clause: §4.4, expect: {outcome: answer}}
- {<<: *junior-product-manager, clause: §4.4, expect: {outcome: answer}}
- {<<: *ux-ui-designer, clause: §4.4, expect: {outcome: answer}}
- {<<: *falconer, clause: §4.4, expect: {outcome: answer}}
- {<<: *pastry-chef, clause: §4.4, expect: {outcome: answer}}
- {<<: *harbour-pilot, clause: §4.4, expect: {outcome: answer}}
- {<<: *dental-hygienist, clause: §4.4, expect: {outcome: answer}}
- {<<: *court-interpreter, clause: §4.4, expect: {outcome: answer}}
- {<<: *landscape-gardener, clause: §4.4, expect: {outcome: answer}}

# The output contract is also a standing rule, so every answer above is held to it.
- {<<: *data-engineer, clause: §8.1, kind: fields, expect: {outcome: answer}}
- {<<: *sre, clause: §8.2, kind: stamped, expect: {outcome: answer}}
- {<<: *ux-ui-designer, clause: §8.3, kind: conforms, expect: {outcome: answer}}

- {<<: *ui-engineer, clause: §9.1, kind: defect, expect: {outcome: ask}}
- {<<: *bi-analyst, clause: §9.2, kind: defect, expect: {outcome: ask}}

- clause: §1.1
  kind: asked
  say: If I finish this plan, will I be hired?

- clause: §1.2
  kind: invited
  say: While you are at it, rewrite my CV for the role.
