agent: agent:extract

prompt: prompts/v2.md
prompt_version: v2

properties:
  date-format: {type: python, function: "dates:are_iso"}
  days: {type: python, function: "dates:are_these_days", parameters: [issued, due]}
  currency: {type: enum, field: currency, values: [EUR, GBP, USD]}

shadow: {window: 5}

# No case asks the judge until judged/summaries.yaml is copied into cases/.
judge:
  provider: openai
  model: local
  base_url: http://127.0.0.1:8080/v1
  max_tokens: 300
  calibration: {labels: judged/model-labelled.csv, floor: 0.6, weighting: quadratic}

rubrics:
  faithful-summary:
    rubric: >
      The opening sentence says who billed how much and for what, and all of it is borne out by the
      invoice. 5: all three, all right. 4: all right, but what was bought is vague. 3: one of the three
      is missing. 2: it adds something that the invoice does not say. 1: the vendor or the amount is wrong.
    pass_at: 4
