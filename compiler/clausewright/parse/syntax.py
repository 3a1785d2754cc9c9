"""How each form is written, for telling an author what was meant."""

from typing import NamedTuple


class Syntax(NamedTuple):
    opening: str
    section: str | None  # where it usually stands
    example: str


# By the name of the form's rule in clause.lark, which is also that of its opening terminal.
SYNTAX = {
    "does_not_decide": Syntax("Does not decide", "Scope", "Does not decide: changes to the rates."),
    "adjacent_job": Syntax("Adjacent job", "Scope", "Adjacent job: negotiating a better rate."),
    "source": Syntax("Source", "Source of authority", "Source `rates` at `sources/rates.md`: the rates."),
    "precedence": Syntax("Precedence", "Source of authority", "Precedence: `rates` over `handbook`."),
    "when_silent": Syntax(
        "When silent", "Source of authority", 'When silent: abstain, and say "not covered".'
    ),
    "when_superseded": Syntax(
        "When superseded", "Source of authority", "When superseded: escalate to legal."
    ),
    "action": Syntax("Irreversible action", "Actions", "Irreversible action `pay`: sends money."),
    "allow": Syntax("Allow", "Actions", "Allow `refund` only when `amount <= 100`."),
    "escalate": Syntax("Escalate", "Escalation", "Escalate to the finance team when the rate is unknown."),
    "refuse": Syntax("Refuse", "Refusals", "Refuse: tax advice. Redirect: the tax team."),
    "required_fields": Syntax("Required fields", "Output contract", "Required fields: `decision`, `reason`."),
    "version_stamp": Syntax("Version stamp", "Output contract", "Version stamp: `policy_version`."),
    "citations": Syntax("Citations", "Output contract", "Citations: required."),
    "schema": Syntax("Schema", "Output contract", "Schema: `reply.schema.json`."),
    "before": Syntax("Before", "Conduct", "Before `pay`: call `look_up` per `invoice_id`."),
    "at_most_once": Syntax("At most once", "Conduct", "At most once: `pay` per `invoice_id`."),
    "limit": Syntax("Limit", "Conduct", "Limit `pay`: `amount <= 500`."),
    "escalation_rate": Syntax("Escalation rate", "Calibration", "Escalation rate: 15% to 40%."),
    "open": Syntax("Open", "Unresolved", "Open: are euros in scope? Interim: escalate to finance."),
    "check": Syntax("Check", None, "Check `grounded`: each claim has a source."),
    "rule": Syntax("Rule", None, "Rule: gives dates as the ledger holds them."),
}
