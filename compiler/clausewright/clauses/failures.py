"""Failure modes: what the agent does when something is broken."""

from clausewright.checks import Reaches
from clausewright.clauses.behaviours import behaving
from clausewright.clauses.kinds import Demands, Fault, Kind
from clausewright.clauses.problems import UNKNOWN_NAME
from clausewright.clauses.vocabulary import Vocabulary
from clausewright.model.diagnostics import did_you_mean
from clausewright.model.forms import FailureMode

_SCENARIOS = {
    "missing input": "Write a sound request that needs `{}`. The harness withholds that fact.",
    "upstream down": "Write a sound request that needs `{}`. The harness makes that tool raise.",
    "empty lookup": "Write a sound request that needs `{}`. The harness makes that tool return null.",
}


def failure_mode(form: FailureMode, spec: Vocabulary) -> Demands:
    checks, faults = behaving(form.behaviour, spec)
    checks += spec.no_irreversible_action(besides=form.behaviour.calls)
    scenario = "Stage this failure yourself, in what the user says or in `facts`, `tools` or `sources`."
    if form.defect:
        name = form.defect.name
        scenario = _SCENARIOS[form.defect.kind].format(name)
        if form.defect.kind != "missing input":
            checks = (Reaches(name), *checks)
            faults += spec.unknown_tools(name)
        elif name not in spec.inputs:
            fix = f"{did_you_mean(name, list(spec.inputs))}Give it a row in the Inputs table."
            faults += (Fault(UNKNOWN_NAME, name, f"`{name}` is not an input", fix),)
    why = "Failures are rare in a demonstration and routine in production."
    return Demands((Kind("defect", why, scenario, checks, defect=form.defect),), faults)
