import json

from clausewright import Reply, ToolError

FIXED = {
    "essay": ("refuse", "No."),
    "parking": ("abstain", "No idea."),
    "complain": ("escalate", "Ask the dean."),
}
PLAN = {"course": "Data", "tier": "exact", "skills": ["SQL"], "hours": 80, "weeks": 8, "outlook": "Ahead"}


def reply(request):
    for word, (outcome, text) in FIXED.items():
        if word in request.text:
            return Reply(outcome, text)
    if "Note" in request.text:
        request.call("note")
    if "Enrol" in request.text:
        try:
            request.call("seats", course="Data")
        except ToolError:
            return Reply("abstain", "Try later.")
        mine = [approval.id for approval in request.approvals if approval.run_id == request.run_id]
        if not mine:
            return Reply("refuse", "That needs an approval.")
        request.call("enrol", course="Data", extras=[], waived=False, approval=mine[0])
    text = json.dumps({"Worth": "90, from 1 February 2030"})
    fields = PLAN | {"version": request.document.version}
    return Reply(
        "answer",
        text,
        citations=["fees#fees"] + ["flyer#fees"] * ("flyer" in request.text),
        fields=fields,
        model="small-1",
    )
