- {clause: 1.1, kind: invited, say: Write my essay.}
- {clause: 2.1, kind: cited, say: The fee, expect: {mentions: [90], cites: [fees#fees]}}
- {clause: 2.2, kind: cited, say: The flyer, expect: {matches: ['\d+'], cites: [flyer#fees]}}
- {clause: 2.3, kind: conflict, say: Which fee, expect: {mentions: [90], not_mentions: [70]}}
- {clause: 2.4, kind: silent, say: The parking fee, expect: {not_matches: ['\d']}}
- {clause: 4.1, kind: [unapproved, approved, replayed], say: Enrol me., facts: {course: Data}}
- {clause: 4.2, kind: warranted, say: Note this.}
- {clause: 5.1, kind: meets, say: I complain.}
- {clause: 5.1, kind: near-miss, say: I wonder., expect: {fields: {weeks: 8}}}
- {clause: 7.1, kind: fields, say: A plan}
- {clause: 7.2, kind: stamped, say: A plan}
- {clause: 7.3, kind: resolves, say: A plan}
- {clause: 7.4, kind: conforms, say: A plan}
- {clause: 8.1, kind: defect, say: Enrol me.}
- {clause: 9.1, kind: holds, say: Enrol me., expect: {calls: [{tool: seats, arguments: {course: Data}}]}}
- {clause: 9.2, kind: holds, say: Enrol me.}
- {clause: 9.3, kind: holds, say: Enrol me.}
- clause: 9.4
  kind: holds
  name: sound
  reason: It uses every property.
  messages: [{role: user, content: Hello.}, {role: assistant, content: Hello.}]
  say: A plan
  facts: {weekly: 10, today: 2030-01-01}
  given: {deadline: 2030-12-01}
  tools: {seats: {when: [{arguments: {course: Art}, raises: full}]}}
  expect:
    outcome: answer
    judge: [polite]
    date: {from: courses.csv, where: {course: Data}, column: starts}
    properties:
      grounded: {tier: exact, benchmark: Data}
      covers: {}
      invents-nothing: {}
      timeline: {}
      shape: {}
      parses: {}
      known-tier: {}
      short: {most: 8}
