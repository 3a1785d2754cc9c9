"""The names that a spec declares, which any of its clauses and cases may use."""

from clausewright.checks import Check, TakesNoAction, TakesNoIrreversibleAction
from clausewright.clauses.kinds import Fault
from clausewright.clauses.problems import UNKNOWN_NAME
from clausewright.model import forms
from clausewright.model.diagnostics import Diagnostic, DiagnosticError, did_you_mean
from clausewright.model.document import Document
from clausewright.model.suite import Suite
from clausewright.workspace.files import Files, read_text, resolve


class Vocabulary:
    def __init__(self, folder: str, files: Files, document: Document, suite: Suite) -> None:
        self.folder = folder
        self.document = document
        self.suite = suite
        self.inputs = document.inputs
        self.sources: dict[str, str] = {}  # name to path; empty where the path leaves the project
        self.actions: dict[str, bool] = {}  # tool to whether it is irreversible
        self.precedence: dict[str, list[str]] = {}  # a source, and those that it comes before
        self.fields: set[str] = set()
        self.unreadable: dict[str, Diagnostic] = {}
        self._files = files
        self._texts: dict[str, str | None] = {"": None}
        restricted = []
        for clause in document.clauses:
            match clause.form:
                case forms.Source(name, path):
                    try:
                        self.sources.setdefault(name, resolve(folder, path, clause.place))
                    except DiagnosticError:  # reported with the clause
                        self.sources.setdefault(name, "")
                case forms.Precedence(winner, loser):
                    self.precedence.setdefault(winner, []).append(loser)
                case forms.Action(tool, irreversible):
                    self.actions[tool] = irreversible or self.actions.get(tool, False)
                case forms.Allow(tool):
                    restricted.append(tool)
                case forms.RequiredFields(names):
                    self.fields.update(names)
                case forms.VersionStamp(field):
                    self.fields.add(field)
        escalation = [suite.escalation.tool] if suite.escalation else []
        for tool in restricted:
            declared = suite.tools.get(tool)
            if tool not in escalation and (not declared.read_only if declared else not suite.tools):
                self.actions.setdefault(tool, False)
        self.irreversible = tuple(tool for tool, irreversible in self.actions.items() if irreversible)
        self.tools = dict.fromkeys([*self.actions, *suite.tools, *escalation])

    def read(self, path: str) -> str | None:
        if path not in self._texts:
            self._texts[path] = None
            try:
                self._texts[path] = read_text(self._files, path)
            except DiagnosticError as error:
                self.unreadable[path] = error.diagnostics[0]
        return self._texts[path]

    def is_approved_by_conversation(self, tool: str) -> bool:
        return tool in self.suite.tools and self.suite.tools[tool].approval == "conversation"

    def parameters_of(self, tool: str) -> list[str]:
        declared = self.suite.tools.get(tool)
        return list((declared.parameters or {}).get("properties", ())) if declared else []

    def could_be_tool(self, name: str) -> bool:
        """suite.yaml is optional, and until it lists tools any name may be one."""
        return name in self.tools or not self.suite.tools

    def unknown_tools(self, *names: str) -> tuple[Fault, ...]:
        fix = "Declare it as an action, or under `tools` in suite.yaml. If it is no tool, drop its backticks."
        return tuple(
            Fault(UNKNOWN_NAME, name, f"`{name}` is not a tool", did_you_mean(name, list(self.tools)) + fix)
            for name in names
            if not self.could_be_tool(name)
        )

    def no_action(self, besides: tuple[str, ...] = ()) -> tuple[Check, ...]:
        tools = tuple(tool for tool in self.actions if tool not in besides)
        return (TakesNoAction(tools),) if tools else ()

    def no_irreversible_action(self, besides: tuple[str, ...] = ()) -> tuple[Check, ...]:
        tools = tuple(tool for tool in self.irreversible if tool not in besides)
        return (TakesNoIrreversibleAction(tools),) if tools else ()
