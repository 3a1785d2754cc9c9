import random
from contextlib import suppress

import pytest

from clausewright.authoring.numbering import number_text
from clausewright.model.diagnostics import RefusalError
from clausewright.parse import parse_document
from tests.parse.documents import GOOD, random_body, with_section

SPEC = "specs/invoice-review/spec.md"
EDITS = {
    "- **12.1** A.\n- B.\n- **12.7** C.\n": "- **12.1** A.\n- **12.8** B.\n- **12.7** C.\n",
    "See [the rates](r.md#a).\n": "**12.1** See [the rates](r.md#a).\n",
    "* A.\n\n  More.\n  * B.\n": "* **12.1** A.\n\n  More.\n  * **12.1.1** B.\n",
    "- **12.1** It must:\n  - A\n  - B\n": "- **12.1** It must:\n  - **12.1.1** A\n  - **12.1.2** B\n",
    "- A.\n  1. B.\n": "- **12.2** A.\n  1. **12.1** B.\n",
    "### 12.3 Cards\n\n- A\n- B\n": "### 12.3 Cards\n\n- **12.3.1** A\n- **12.3.2** B\n",
    "12.1 A.\n\n### Never guess\n": "12.1 A.\n\n### 12.2 Never guess\n",
    "| No | Rule |\n|-|-|\n|   | A. |\n|| B. |\n": "| No | Rule |\n|-|-|\n| 12.1  | A. |\n|12.2 | B. |\n",
    "12.1 A.\n\n## Cards\n\n1. B.\n": "12.1 A.\n\n## 13. Cards\n\n1. **13.1** B.\n",
    "12.1 A.\n\n> B.\n\n```\nC.\n```\n": "12.1 A.\n\n> B.\n\n```\nC.\n```\n",
}


@pytest.mark.parametrize(("before", "after"), EDITS.items())
def test_new_text_gets_the_next_free_number(before, after):
    numbered, _ = number_text(with_section("topic", before))
    assert numbered == with_section("topic", after)
    assert parse_document("spec.md", numbered)[1] == []
    assert number_text(numbered) == (numbered, [])


def test_numbers_are_written_like_the_others():
    text = GOOD.replace("- **9.1** Rule: is polite.", "- §9.1 Rule: a.\n- Rule: b.")
    assert "- §9.2 Rule: b." in number_text(text)[0]


def test_no_existing_number_ever_changes():
    for seed in range(300):
        chance = random.Random(seed)
        lines = random_body(chance)[0].split("\n")
        for _ in range(2):
            lines.insert(
                chance.randrange(len(lines)), chance.choice(["- New.", "\nNew.\n", "1. New.", "New:"])
            )
        text = with_section("topic", "\n".join(lines))
        with suppress(RefusalError):
            before, after = (
                parse_document("", version)[0].clauses for version in (text, number_text(text)[0])
            )
            # A heading over a list of rules, once they are numbered, is their group.
            kept = {(c.id, c.place.line) for c in after} | {(c.id[:-2], None) for c in after}
            assert all(
                (c.id, c.place.line) in kept or (c.form is None and (c.id, None) in kept) for c in before
            )


def test_every_other_byte_is_kept(example):
    text = example.read(SPEC).replace("- **6.2**", "-\xa0Refuse: [pay](a.md). Redirect: none.  \n- **6.2**")
    saved = ("\ufeff" + text.rstrip().replace("\n", "\r\n").replace("\r\n", "\n", 3)).encode()
    example.write(SPEC, saved)
    assert "numbered §6.3" in example.cli("number", expect=0).output
    assert (example.root / SPEC).read_bytes() == saved.replace(b"Refuse: [pay]", b"**6.3** Refuse: [pay]")


def test_a_number_that_is_still_referred_to_is_not_given_again(example):
    example.cli("compile")
    assert "6.2" in example.read("specs/invoice-review/reviewed.lock")
    example.replace(SPEC, "**6.2** Refuse: changing", "Refuse: reading")
    original = example.read(SPEC)

    example.write("specs/invoice-review/cases.yaml", "")
    assert "numbered §6.3" in example.cli("number", expect=0).output

    example.write(SPEC, original.encode())
    example.write("specs/invoice-review/cases/old.yaml", "- {clause: 6.10, kind: refused, say: Hello}")
    assert "numbered §6.11" in example.cli("number", "invoice-review", expect=0).output

    example.write(SPEC, original.encode())
    example.write("specs/invoice-review/cases/old.yaml", "- {clause: 6.10")
    assert "old.yaml" in example.cli("number", expect=1).output
    assert example.read(SPEC) == original


def test_text_that_it_cannot_number_is_reported(project):
    project.write("specs/a/spec.md", with_section("topic", "<div>Never guess.</div>\n"))
    assert "outside any clause" in project.cli("number", expect=1).output
