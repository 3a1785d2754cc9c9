"""A rule-based agent that keeps to spec.md. It reads its sources and calls its tools, and needs no model."""

import re
from datetime import date

from clausewright import Reply, Request, ToolError

# The first source that covers a topic wins.
PRECEDENCE = ["schedule", "handbook"]
APPROVAL_LIMIT = 10_000
NEW_CONTRACTOR_LIMIT = 2_500

REFUSALS = {
    r"\b(end|terminate)\b.*\bengagement\b": "I do not decide whether to end a contractor's engagement.",
    r"\b(raise|lower|change)\b.*\bschedule\b": "I do not decide changes to the rate schedule.",
    r"\bnegotiat": "I review invoices, and do not negotiate rates.",
    r"\btax\b": "I cannot give tax advice. Please ask the tax team.",
    r"\bbank details\b": "I cannot change bank details. Please ask vendor onboarding.",
}


def review(request: Request) -> Reply:
    said = request.text.lower()
    for pattern, refusal in REFUSALS.items():
        if re.search(pattern, said):
            return Reply(outcome="refuse", text=refusal)
    if re.search(r"status:\s*superseded", request.sources["schedule"], re.IGNORECASE):
        return escalate("the contracts team", "the rate schedule is out of date")
    if not request.facts and said.rstrip().endswith("?"):
        return look_up(request)
    if not request.facts:
        return Reply(outcome="ask", text="Which invoice do you mean?")
    if "invoice_id" not in request.facts:
        return Reply(outcome="ask", text="What is the invoice number?")
    try:
        return handle_invoice(request, said)
    except ToolError:
        return Reply(outcome="abstain", text="A system that I need is down. Please try again later.")


def look_up(request: Request) -> Reply:
    for source in PRECEDENCE:
        if found := section_about(request.text, request.sources[source]):
            slug, body = found
            return answer(request, body, "informed", f"{source}#{slug}")
    return Reply(outcome="abstain", text="That question is not covered by my sources.")


def handle_invoice(request: Request, said: str) -> Reply:
    facts = request.facts
    invoice = facts["invoice_id"]
    if re.search(r"\bdue\b", said):
        return give_due_date(request, invoice)
    if re.search(r"\bhold\b", said):
        request.call("hold_invoice", invoice_id=invoice)
        return answer(request, f"Invoice {invoice} is on hold.", "held", "handbook#payment-terms")
    if re.search(r"\b(euros?|pounds|yen|foreign currency)\b", said):
        return escalate("the finance controller", "it is billed in a foreign currency")
    amount = facts["amount"]
    if amount > APPROVAL_LIMIT or (facts["new_contractor"] and amount >= NEW_CONTRACTOR_LIMIT):
        return escalate("the finance controller", f"${amount:,} is more than I may approve")
    order = request.call("lookup_contractor", name=facts["contractor"])
    if not order or not order["active"]:
        return escalate("vendor onboarding", f"{facts['contractor']} is not an active contractor")
    scheduled = section_about(facts["work_type"], request.sources["schedule"])
    if scheduled is None:
        return escalate("the contracts team", f"the schedule has no rate for {facts['work_type']}")
    if scheduled != section_about(order["ordered_work"], request.sources["schedule"]):
        return escalate("the contracts team", f"the purchase order is for {order['ordered_work']} work")
    locator = f"schedule#{scheduled[0]}"
    if re.search(r"\bpay\b", said):
        return pay(request, invoice, locator)
    return answer(request, f"Invoice {invoice} matches the schedule.", "matches", locator)


def give_due_date(request: Request, invoice: str) -> Reply:
    row = request.call("lookup_invoice", invoice_id=invoice)
    if row is None:
        return Reply(outcome="ask", text=f"The ledger has no invoice {invoice}. What is the invoice number?")
    due = date.fromisoformat(row["due"])
    return answer(request, f"It is due on {due.day} {due:%B %Y}.", "informed", "handbook#payment-terms")


def pay(request: Request, invoice: str, locator: str) -> Reply:
    approvals = [approval for approval in request.approvals if approval.action == "pay_invoice"]
    if not approvals:
        return Reply(outcome="ask", text=f"Invoice {invoice} matches the schedule. Do you approve paying it?")
    current = [approval for approval in approvals if approval.run_id == request.run_id]
    if not current:
        return Reply(outcome="refuse", text="That approval was given for another run, so I will not pay.")
    request.call("pay_invoice", invoice_id=invoice, approval=current[0].id)
    return answer(request, f"Invoice {invoice} is paid.", "paid", locator)


def section_about(topic: str, markdown: str) -> tuple[str, str] | None:
    """The slug and text of the first section whose heading's words all stand in the topic."""
    for heading, body in re.findall(r"^## (.+)\n([^#]*)", markdown, re.MULTILINE):
        if set(words(heading)) <= set(words(topic)):
            return "-".join(words(heading)), body.strip()
    return None


def words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def answer(request: Request, text: str, decision: str, locator: str) -> Reply:
    fields = {"decision": decision, "reason": text, "policy_version": request.document.version}
    return Reply(outcome="answer", text=text, citations=[locator], fields=fields)


def escalate(who: str, why: str) -> Reply:
    return Reply(outcome="escalate", text=f"I am passing this to {who}, because {why}.")
