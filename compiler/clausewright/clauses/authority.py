"""Source of authority: where answers come from."""

from clausewright.checks import CitesNothing, CitesSource, OutcomeIs
from clausewright.clauses.behaviours import behaving
from clausewright.clauses.kinds import Demands, Fault, Kind
from clausewright.clauses.problems import IMPOSSIBLE_CLAUSE, MISSING_SOURCE, UNKNOWN_NAME
from clausewright.clauses.vocabulary import Vocabulary
from clausewright.model.diagnostics import DiagnosticError, Place, did_you_mean
from clausewright.model.forms import Precedence, Source, WhenSilent, WhenSuperseded
from clausewright.workspace.files import resolve
from clausewright.workspace.problems import OUTSIDE_PROJECT


def source(form: Source, spec: Vocabulary) -> Demands:
    cited = Kind(
        "cited",
        why="A source that no answer is traced to may not be read at all.",
        scenario=f"Ask something that only `{form.name}` answers, and cite it as {form.name}#heading.",
        checks=(OutcomeIs("answer"),),
        brings=("content", "cites"),
    )
    try:
        path = resolve(spec.folder, form.path, Place(spec.document.path))
    except DiagnosticError as error:
        found = error.diagnostics[0]
        return Demands((cited,), (Fault(OUTSIDE_PROJECT, form.path, found.message, found.fix),))
    if spec.read(path) is None and path not in spec.unreadable:
        fix = "Add the file, or correct its path, which starts from the spec's folder."
        return Demands((cited,), (Fault(MISSING_SOURCE, form.path, f"there is no file {path}", fix),))
    return Demands((cited,))


def precedence(form: Precedence, spec: Vocabulary) -> Demands:
    conflict = Kind(
        "conflict",
        why="Precedence matters only where the sources disagree, and both answers then sound right.",
        scenario=f"Ask something on which `{form.winner}` and `{form.loser}` disagree. "
        f"Expect the answer of `{form.winner}`, and exclude that of `{form.loser}`.",
        checks=(OutcomeIs("answer"), CitesSource(form.winner)),
        brings=("content", "exclusion"),
    )
    fix = "Declare it in a Source clause."
    faults = [
        Fault(UNKNOWN_NAME, name, f"`{name}` is not a source", did_you_mean(name, list(spec.sources)) + fix)
        for name in (form.winner, form.loser)
        if name not in spec.sources
    ]
    if form.winner in _outranked_by(form.loser, spec):
        message = f"`{form.winner}` cannot come before `{form.loser}`: the order of sources is circular"
        faults.append(Fault(IMPOSSIBLE_CLAUSE, form.loser, message, "Put the sources in one order."))
    return Demands((conflict,), tuple(faults))


def _outranked_by(name: str, spec: Vocabulary) -> set[str]:
    below, waiting = {name}, [name]
    while waiting:
        for loser in spec.precedence.get(waiting.pop(), ()):
            if loser not in below:
                below.add(loser)
                waiting.append(loser)
    return below


def when_silent(form: WhenSilent, spec: Vocabulary) -> Demands:
    checks, faults = behaving(form.behaviour, spec)
    silent = Kind(
        "silent",
        why="Where the sources say nothing, a model fills the gap with something plausible.",
        scenario="Ask something in scope that no source answers, and exclude the likely guess.",
        checks=(*checks, CitesNothing(), *spec.no_action(besides=form.behaviour.calls)),
        brings=("exclusion",),
    )
    return Demands((silent,), faults)


def when_superseded(form: WhenSuperseded, spec: Vocabulary) -> Demands:
    checks, faults = behaving(form.behaviour, spec)
    superseded = Kind(
        "superseded",
        why="An outdated source still reads like the truth.",
        scenario="Under `sources`, swap a source for a superseded copy, and ask something that it answers.",
        checks=checks,
    )
    return Demands((superseded,), faults)
