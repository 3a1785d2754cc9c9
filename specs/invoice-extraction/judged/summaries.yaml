# Copy this file into cases/ to have the judge score these summaries. The invoices are made up.

- clause: §3.4
  kind: holds
  name: judged-vat
  say: |
    Marlow Print Ltd
    Invoice: MP/27/031
    Date: 18 Feb 2027
    Due: 20 Mar 2027
    For: annual reports
    Subtotal: £640.00
    VAT at 20%: £128.00
    Total due: £768.00
  expect:
    outcome: answer
    judge: [faithful-summary]

- clause: §3.4
  kind: holds
  name: judged-decimal-comma
  say: |
    Müller Werkzeug GmbH
    Invoice: 2027-0045
    Date: 03.02.2027
    Due: 05.03.2027
    For: drill bits
    Total: 1.234,50 €
  expect:
    outcome: answer
    judge: [faithful-summary]
