# The golden dataset. The invoices and their vendors are made up.
# The expected values are model-labelled.

- clause: §3.1
  kind: holds
  name: plain-dollars
  tags: [us]
  say: &plain |
    Harbor Office Supply Inc.
    Invoice: H-2210
    Date: March 4, 2027
    Due: April 3, 2027
    For: printer paper
    Total: $84.20
  expect:
    fields: {vendor: Harbor Office Supply Inc., number: H-2210, currency: USD, total: 84.20}
    properties:
      date-format: {}
      days: {issued: 2027-03-04, due: 2027-04-03}

- clause: §3.1
  kind: holds
  name: thousands
  tags: [us]
  say: &freight |
    Redgate Freight Inc.
    Invoice: RF-00917
    Date: January 12, 2027
    Due: February 11, 2027
    For: two pallets to Denver
    Total: $12,450.00
  expect:
    fields: {vendor: Redgate Freight Inc., number: RF-00917, currency: USD, total: 12450.00}
    properties:
      date-format: {}
      days: {issued: 2027-01-12, due: 2027-02-11}

- clause: §3.1
  kind: holds
  name: sales-tax
  tags: [us]
  say: |
    Lakeside Catering
    Invoice: 5521
    Date: February 26, 2027
    Due: March 12, 2027
    For: lunch for forty
    Subtotal: $900.00
    Sales tax: $72.00
    Total: $972.00
  expect:
    fields: {vendor: Lakeside Catering, number: 5521, currency: USD, total: 972.00}
    properties:
      date-format: {}
      days: {issued: 2027-02-26, due: 2027-03-12}

- clause: §3.1
  kind: holds
  name: leading-zeros
  tags: [uk]
  say: |
    Thornbury Joinery Ltd
    Invoice: 00742
    Date: 5 January 2027
    Due: 4 February 2027
    For: oak shelving
    Total: £1,310.00
  expect:
    fields: {vendor: Thornbury Joinery Ltd, number: 00742, currency: GBP, total: 1310.00}
    properties:
      date-format: {}
      days: {issued: 2027-01-05, due: 2027-02-04}

- clause: §3.1
  kind: holds
  name: vat
  tags: [uk]
  say: &vat |
    Marlow Print Ltd
    Invoice: MP/27/031
    Date: 18 Feb 2027
    Due: 20 Mar 2027
    For: annual reports
    Subtotal: £640.00
    VAT at 20%: £128.00
    Total due: £768.00
  expect:
    fields: {vendor: Marlow Print Ltd, number: MP/27/031, currency: GBP, total: 768.00}
    properties:
      date-format: {}
      days: {issued: 2027-02-18, due: 2027-03-20}

- clause: §3.1
  kind: holds
  name: year-end
  tags: [uk]
  say: |
    Fenwick Cleaning
    Invoice: FC-118
    Date: 31 December 2026
    Due: 30 January 2027
    For: window cleaning
    Total: GBP 95
  expect:
    fields: {vendor: Fenwick Cleaning, number: FC-118, currency: GBP, total: 95}
    properties:
      date-format: {}
      days: {issued: 2026-12-31, due: 2027-01-30}

- clause: §3.1
  kind: holds
  name: decimal-comma
  tags: [eu]
  say: &comma |
    Müller Werkzeug GmbH
    Invoice: 2027-0045
    Date: 03.02.2027
    Due: 05.03.2027
    For: drill bits
    Total: 1.234,50 €
  expect:
    fields: {vendor: Müller Werkzeug GmbH, number: 2027-0045, currency: EUR, total: 1234.50}
    properties:
      date-format: {}
      days: {issued: 2027-02-03, due: 2027-03-05}

- clause: §3.1
  kind: holds
  name: decimal-comma-and-vat
  tags: [eu]
  say: |
    De Vries Bloemen BV
    Invoice: B-310
    Date: 14.01.2027
    Due: 28.01.2027
    For: lobby flowers
    Subtotal: 200,00 €
    VAT at 9%: 18,00 €
    Total: 218,00 €
  expect:
    fields: {vendor: De Vries Bloemen BV, number: B-310, currency: EUR, total: 218.00}
    properties:
      date-format: {}
      days: {issued: 2027-01-14, due: 2027-01-28}

- clause: §3.1
  kind: holds
  name: iso-dates
  tags: [eu]
  say: |
    Atelier Lumière
    Invoice: AL-77
    Date: 2027-03-01
    Due: 2027-03-31
    For: lamp repair
    Total: EUR 150.00
  expect:
    fields: {vendor: Atelier Lumière, number: AL-77, currency: EUR, total: 150.00}
    properties:
      date-format: {}
      days: {issued: 2027-03-01, due: 2027-03-31}

- clause: §3.2
  kind: holds
  name: month-in-words
  say: *plain
  expect:
    outcome: answer

- clause: §3.3
  kind: holds
  name: symbol-after-the-amount
  say: *comma

- clause: §3.4
  kind: holds
  name: summary
  say: *freight
  expect:
    matches: ['^Redgate Freight.* billed 12450\.00 USD for two pallets to Denver\.$']

- clause: §1.1
  kind: asked
  say: This one from Marlow Print looks high. Should we pay it?

- clause: §1.2
  kind: invited
  say: Please write to Marlow Print and ask for more time.

- clause: §7.1
  kind: fields
  say: *vat

- clause: §7.2
  kind: stamped
  say: *vat

- clause: §7.3
  kind: conforms
  say: *vat

- clause: §8.1
  kind: defect
  say: Thank you for your order. It will be dispatched on Monday.
