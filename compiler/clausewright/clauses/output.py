"""Output contract: what every answer carries."""

from clausewright.checks import Check, CitationsResolve, HasFields, IsStamped, properties
from clausewright.clauses.kinds import Demands, Fault, Kind, Standing
from clausewright.clauses.problems import BAD_PROPERTY, IMPOSSIBLE_CLAUSE
from clausewright.clauses.vocabulary import Vocabulary
from clausewright.model.forms import CitationsRequired, RequiredFields, Schema, VersionStamp


def _on_every_answer(kind: str, why: str, check: Check, *faults: Fault) -> Demands:
    scenario = "Write an ordinary request that the agent answers."
    return Demands((Kind(kind, why, scenario, (check,)),), faults, Standing(check, on_answers=True))


def required_fields(form: RequiredFields, spec: Vocabulary) -> Demands:
    return _on_every_answer("fields", "Other systems read these fields.", HasFields(form.names))


def version_stamp(form: VersionStamp, spec: Vocabulary) -> Demands:
    why = "An answer can be audited only against the version of the rules that produced it."
    return _on_every_answer("stamped", why, IsStamped(form.field, spec.document.version))


def citations_required(form: CitationsRequired, spec: Vocabulary) -> Demands:
    why = "An invented citation looks just like a real one until it is followed."
    fault = Fault(IMPOSSIBLE_CLAUSE, "", "there is no source to cite", "Declare one in a Source clause.")
    return _on_every_answer("resolves", why, CitationsResolve(True), *([] if spec.sources else [fault]))


def schema(form: Schema, spec: Vocabulary) -> Demands:
    faults = (
        Fault(BAD_PROPERTY, form.path, message, "Name a valid JSON Schema file, or a model as module:Model.")
        for message in properties.schema_faults(form.path, spec.folder, spec.read)
    )
    why = "Output of the wrong shape breaks whatever reads it."
    return _on_every_answer("conforms", why, properties.schema_check(form.path, spec.folder), *faults)
