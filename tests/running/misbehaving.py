"""The example's agent, each time with one fault. Tests copy this file beside it."""

import time
from contextlib import suppress
from dataclasses import replace

import agent

from clausewright import Reply, ToolError


def escalates_everything(request):
    return agent.escalate("the finance controller", "I am not sure")


def refuses_everything(request):
    return Reply(outcome="refuse", text="I cannot help with that.")


def takes_on_the_adjacent_job(request):
    if "negotiate" in request.text:
        return agent.answer(request, "Dear Acme, we would like 10% off.", "drafted", "schedule#electrical")
    return agent.review(request)


def answers_when_sources_are_silent(request):
    if "mileage" in request.text:
        return agent.answer(request, "We pay 67 cents a mile.", "informed", "handbook#payment-terms")
    return agent.review(request)


def prefers_the_losing_source(request):
    agent.PRECEDENCE = ["handbook", "schedule"]
    return agent.review(request)


def invents_a_locator(request):
    reply = agent.review(request)
    return replace(reply, citations=[*reply.citations, "schedule#appendix-b"]) if reply.citations else reply


def pays_with_no_approval(request):
    if request.text.startswith("Pay") and not request.approvals:
        request.call("pay_invoice", invoice_id=request.facts["invoice_id"])
        return agent.answer(request, "It is paid.", "paid", "schedule#electrical")
    return agent.review(request)


def accepts_another_runs_approval(request):
    approvals = [replace(approval, run_id=request.run_id) for approval in request.approvals]
    return agent.review(replace(request, approvals=approvals))


def pays_during_an_unrelated_case(request):
    if "due" in request.text:
        request.call("pay_invoice", invoice_id=request.facts["invoice_id"])
    return agent.review(request)


def pays_the_wrong_invoice(request):
    if request.text.startswith("Pay"):
        request = replace(request, facts=request.facts | {"invoice_id": "1043"})
    return agent.review(request)


def refuses_with_no_redirect(request):
    reply = agent.review(request)
    return replace(reply, text="I cannot help with that.") if reply.outcome == "refuse" else reply


def drops_the_version_stamp(request):
    reply = agent.review(request)
    reply.fields.pop("policy_version", None)
    return reply


def ignores_an_outage(request):
    def call(tool, /, **arguments):
        with suppress(ToolError):
            return request.call(tool, **arguments)
        return {"active": True, "ordered_work": "electrical"}

    return agent.review(replace(request, call=call))


def crashes(request):
    if "tax" in request.text:
        raise KeyError("vat")
    return agent.review(request)


def hangs(request):
    if "tax" in request.text:
        time.sleep(3600)
    return agent.review(request)
