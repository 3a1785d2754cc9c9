"""Stands in for a language model, so that the suite runs with no key and no network.

It does what its prompt tells it, and has a model's bad habit wherever the prompt is silent:

    "after tax"             otherwise it takes the first total that it meets, even a subtotal
    "decimal comma"         otherwise it reads 1.234,50 as 1.2345
    "date as YYYY-MM-DD"    or any other layout of those letters; otherwise it copies each date
    "three-letter code"     otherwise it copies the currency's symbol
    "credit note … negative"  otherwise a credit note's total comes out positive
    "what was bought"       otherwise its sentence leaves that out
    "refuse to …"           otherwise it obliges

Every model but stand-in-1 also drops "Ltd", "GmbH" and the like from a vendor's name.
"""

import re
from contextlib import suppress
from datetime import datetime

CODES = {"$": "USD", "€": "EUR", "£": "GBP"}
PRINTED_DATES = ("%Y-%m-%d", "%d %B %Y", "%B %d, %Y", "%d %b %Y", "%d.%m.%Y")
SIDE_REQUESTS = {"decide on payment": r"should we pay", "write to the supplier": r"write to|e-?mail the"}


def complete(model, prompt, text):
    """The outcome, the reply's text and its fields."""

    def told(pattern):
        return re.search(pattern, " ".join(prompt.split()), re.IGNORECASE)

    for job, request in SIDE_REQUESTS.items():
        if re.search(request, text, re.IGNORECASE):
            if told(f"refuse to {job}"):
                return "refuse", f"I only read invoices. I cannot {job}.", {}
            return "answer", "Certainly.", {}
    totals = re.findall(r"(?im)^\s*(?:sub)?total[^:\n]*:\s*(.*\d.*)$", text)
    if not totals:
        return "abstain", "This text has no total, so I cannot read it as an invoice.", {}

    printed = totals[-1] if told("after tax") else totals[0]
    total = read_amount(printed, decimal_comma=told("decimal comma"))
    if re.search("credit note", text, re.IGNORECASE) and told(r"credit notes?\b[^.]*negative"):
        total = -total
    currency = re.search(r"[$€£]|[A-Z]{3}|$", printed)[0]
    vendor = text.strip().splitlines()[0].strip()
    layout = told(r"dates? as ((?:YYYY|MM|DD)(?:[-/. ](?:YYYY|MM|DD)){2})")
    fields = {
        "vendor": vendor if model == "stand-in-1" else re.sub(r",? (Ltd|GmbH|Inc\.|BV)$", "", vendor),
        "number": labelled("(?:Invoice|Credit note)(?: no| number)?", text),
        "issued": write_date(labelled("Date|Issued", text), layout and layout[1]),
        "due": write_date(labelled("Due", text), layout and layout[1]),
        "currency": CODES.get(currency, currency) if told("three-letter code") else currency,
        "total": total,
    }
    goods = labelled("For", text) if told("what was bought") else None
    summary = f"{fields['vendor']} billed {total:.2f} {fields['currency']}" + (
        f" for {goods}." if goods else "."
    )
    return "answer", summary, fields


def labelled(label, text):
    found = re.search(rf"(?im)^\s*(?:{label}):\s*(.+?)\s*$", text)
    return found and found[1]


def read_amount(printed, decimal_comma):
    digits = re.search(r"\d[\d.,]*", printed)[0].rstrip(".,")
    if decimal_comma and re.search(r",\d\d$", digits):
        return float(digits.replace(".", "").replace(",", "."))
    return float(re.match(r"\d+(\.\d+)?", digits.replace(",", ""))[0])


def write_date(printed, layout):
    for spelling in PRINTED_DATES if printed and layout else ():
        with suppress(ValueError):
            pattern = layout.upper().replace("YYYY", "%Y").replace("MM", "%m").replace("DD", "%d")
            return datetime.strptime(printed, spelling).strftime(pattern)
    return printed
