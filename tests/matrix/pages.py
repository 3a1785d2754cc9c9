"""Specs whose matrices the tests read."""

import json

from clausewright.build.pipeline import compile_spec
from clausewright.workspace.project import open_project
from tests.support import document


def matrices(project, name="invoice-review"):
    """Each format's text, by its extension."""
    files = compile_spec(open_project(project.root), name).files
    formats = ("md", "html", "json", "csv")
    return {each: files[f"generated/{name}/traceability.{each}"].decode("utf-8-sig") for each in formats}


def write_long_spec(project, clauses, gaps=()):
    """Escalation clauses numbered from §5.1, each with its two cases unless it is one of the gaps."""
    numbers = range(1, clauses + 1)
    text = "".join(
        f"- **5.{n}** Escalate to the night desk when an order is of sort-{n}x.\n" for n in numbers
    )
    project.write("specs/long/spec.md", document(escalation=text).encode())
    cases = [
        {"clause": f"§5.{n}", "kind": kind, "say": f"Look at order {n}, which {kind}.", "expect": expect}
        for n in numbers
        if n not in gaps
        for kind, expect in (("meets", {"outcome": "escalate"}), ("near-miss", {"mentions": [f"fine {n}"]}))
    ]
    project.write("specs/long/cases.yaml", "".join(f"- {json.dumps(case)}\n" for case in cases).encode())


# Text that means something to HTML, Markdown, a template or a spreadsheet.
AWKWARD = [
    "</td></table><script>document.title = 'changed'</script><img src=x> &amp; <!--",
    r"a | b \| c \\ *d* __e__ _f_ snake_case ~~g~~ [h](i) ![j](k) `l` {{ 7*7 }} {: .m } $5",
    "=SUM(A1:A9)",
    'two\n\n# lines, "quoted"',
]


def write_awkward_spec(project):
    rules = "- **9.1** Rule: keeps `a | <b>` and `c_d` apart.\n- **9.2** =1+1 is never sent."
    text = document(scope="- **1.1** Does not decide: pay.\n- **1.2** Adjacent job: none.")
    project.write("specs/odd/spec.md", f"{text}\n## 9. @Sums & a < b\n\n{rules}\n".encode())
    cases = [
        {"clause": "§9.1", "kind": "holds", "say": each, "expect": {"mentions": [each.replace('"', "")]}}
        for each in AWKWARD
    ]
    project.write("specs/odd/cases.yaml", json.dumps(cases).encode())


def open_gaps(example):
    """§1.1 goes stale, §1.2 becomes a skeleton, and §6.3 has no case."""
    example.cli("compile", expect=0)
    spec, cases = "specs/invoice-review/spec.md", "specs/invoice-review/cases.yaml"
    example.replace(spec, "whether to end", "whether to suspend or end")
    example.replace(spec, "\n\n## 7.", "\n- **6.3** Refuse: legal advice. Redirect: the legal team.\n\n## 7.")
    example.replace(cases, "Raise the electrical rate in the schedule to $95.", "TODO")
    return example
