"""Every person, address and number here is made up."""

import json
import re

import pytest

from clausewright.build.pipeline import compile_spec
from clausewright.workflows.incidents.incident import Incident, add_incident
from clausewright.workflows.incidents.masking import Masker
from clausewright.workspace.project import open_project
from tests.history.desk import CASES, append, request, write_log

ORDER = {
    "status": "lost",
    "owner": {"name": "Ada Quill", "mobile": 5550142, "account": "Z-77"},
    "code": "007",
}
RECORD = {
    "id": "INC-7",
    "facts": {"order": "B2", "customer": "Ada Quill", "amount": 950, "undeclared": "x"},
    "messages": [
        {"role": "system", "content": "The old prompt."},
        {"role": "user", "name": "ada_quill", "content": "I am ada quill, on +44 20 7946 0958."},
        {"role": "assistant", "content": "Hello, Ada Quill."},
        {"role": "user", "content": "Where is order #B2: it's late!\nWrite to ada.q@example.org about Z-77."},
        {
            "role": "assistant",
            "tool_calls": [{"id": "1", "function": {"name": "lookup", "arguments": '{"order": "B2"}'}}],
        },
        {"role": "tool", "tool_call_id": "1", "content": json.dumps(ORDER)},
        {"role": "assistant", "content": "It arrived.\nI wrote to ada.q@example.org with key-0123456789."},
        {"role": "user", "content": "Bye."},
    ],
}


def incident(project, *options, expect=0):
    arguments = ("incident", "desk", "incident.json", *options)
    return project.cli(*arguments, expect=expect, env={"DESK_API_KEY": "key-0123456789"}).output


def added_case(project):
    compiled = compile_spec(open_project(project.root), "desk")
    return next(case for case in compiled.plan.cases if "incident" in case.id), compiled.diagnostics


def test_an_incident_is_a_masked_skeleton_until_a_person_has_read_it(desk):
    before = desk.read(CASES)
    desk.write("incident.json", json.dumps(RECORD, indent=2).encode())
    note = ("--note", "https://tracker.example/1234567890123, from ada.q@example.org")
    output = incident(
        desk, "--clause", "9.1", *note, "--mask", "name", "--mask", "account", "--mask", "amount"
    )
    assert f"{CASES}:{len(before.splitlines()) + 2}" in output
    assert desk.read(CASES).startswith(before)
    added = desk.read(CASES).removeprefix(before)
    assert not re.search(r"(?i)ada|quill|example\.org|7946|5550142|Z-77|950|key-0|old prompt", added)
    assert "https://tracker.example/1234567890123" in added and "INC-7" in added

    append(desk, CASES, "  expect: {mentions: [lost]}\n")
    assert "§9.1" in desk.cli("compile", expect=1).output
    desk.write(CASES, re.sub(r"  draft: .*\n", "", desk.read(CASES)).encode())
    desk.cli("compile", expect=0)
    desk.pytest(expect=0)
    scenario = added_case(desk)[0].scenario
    assert scenario.turns == ("Where is order #B2: it's late!\nWrite to [email 1] about [account 1].",)
    assert scenario.facts == {"order": "B2", "customer": "[name 1]"}
    assert scenario.messages[0]["content"] == "I am [name 1], on [phone 1]."
    assert scenario.tools["lookup"].when[0].returns["code"] == "007"
    assert "already has a case named incident-inc-7" in incident(desk, "--clause", "9.1", expect=1)


@pytest.mark.parametrize(
    ("options", "says"),
    [
        (["--clause", "9.9", "--line", "1"], "has no clause §9.9"),
        (["--clause", "5.1", "--line", "1"], "meets, near-miss"),
        (["--clause", "10.1", "--line", "1"], "takes no cases"),
        (["--clause", "9.1"], "--id or --line"),
        (["--clause", "9.1", "--id", "c"], "no such record"),
        (["--clause", "9.1", "--id", "INC-7", "--mask", "acount"], "no field `acount`"),
    ],
)
def test_a_wrong_call_adds_nothing(desk, options, says):
    before = desk.read(CASES)
    write_log(desk, [RECORD, request("b", "Hello")], "incident.json")
    assert says in incident(desk, *options, expect=2)
    assert desk.read(CASES) == before


@pytest.mark.parametrize(
    ("text", "status", "says"),
    [
        (json.dumps([request("b", "Hi"), RECORD], indent=1), 0, "Added"),
        (json.dumps(RECORD, indent=1).replace('"B2",', '"B2",,'), 1, "incident.json:4"),
        (json.dumps(request("b", "Hi")) + "\n" + json.dumps(RECORD)[:-9], 1, "incident.json:2"),
    ],
    ids=["list", "broken", "cut"],
)
def test_a_record_is_found_in_a_list_and_a_broken_one_is_named(desk, text, status, says):
    desk.write("incident.json", text.encode())
    assert says in incident(desk, "--clause", "9.1", "--id", "INC-7", expect=status)


@pytest.mark.parametrize(
    "said",
    [
        "no",
        "5.10",
        "1e3",
        "null",
        "{{ a }} #1 'b' \"c\" \\b",
        "a \n\tb\n\n",
        "  a\n- clause: 1\nexpect:\n",
        "日本語 😀",
        "[1]",
    ],
)
def test_what_was_said_stays_as_it_was_said(desk, said):
    write_log(desk, [request("a", said)], "incident.json")
    add_incident(open_project(desk.root), "desk", Incident(str(desk.root / "incident.json"), "9.1"))
    desk.write(CASES, re.sub(r"  draft: .*\n", "  expect: {outcome: answer}\n", desk.read(CASES)).encode())
    case, diagnostics = added_case(desk)
    assert diagnostics == [] and case.scenario.turns[0].strip() == said.strip()


@pytest.mark.parametrize(
    "detail",
    [
        *("a.b+c@mail.example.co.uk", "o'neil@example.org", "josé@exämple.org", "a%40example.org"),
        *("+1 (415) 555-0142", "(415) 555-0142", "415.555.0142", "415-555-0142", "555-0142", "4155550142"),
        *("+442079460958", "020 7946 0958", "06.39.98.12.34", "06 39 98 12 34", "+49 30/23125-123"),
        *("415‑555‑0142", "+33\u00a06\u00a039\u00a098\u00a012\u00a034", "1-800-555-0142", "+1.415.555.0142"),
    ],
)
@pytest.mark.parametrize(
    "around", ["{}", "Reach me at {}.", "tel:{},", "<{}> on 2027-03-04", "{} 2027-03-04"]
)
def test_addresses_and_phone_numbers_are_masked(detail, around):
    masked = Masker({}, ()).mask(around.format(detail))
    assert masked in (around.format("[email 1]"), around.format("[phone 1]"))


@pytest.mark.parametrize(
    "text",
    [
        *("2027-03-04", "2027-03-04 14:30", "04/03/2027", "04.03.2027 - 05.04.2027", "2026-2027"),
        *(
            "$1,234,567.89",
            "1.234.567,89 €",
            "1 234 567,89",
            "123456.78",
            "INV-2027-0042",
            "order 1234567",
            "3 @ $5",
        ),
    ],
)
def test_dates_amounts_and_references_are_kept(text):
    assert Masker({}, ()).mask(text) == text


@pytest.mark.parametrize(
    ("record", "fields", "masked"),
    [
        ({"a": "4155550142,4155550143"}, (), "[phone 1],[phone 2]"),
        ({"a": "电话13800138000"}, (), "电话[phone 1]"),
        ({"a": "TEL-415-555-0142"}, (), "TEL-[phone 1]"),
        ({"a": "send?to=%2B14155550142"}, (), "send?to=%2B[phone 1]"),
        ({"a": "WhatsApp me on 81234567"}, (), "WhatsApp me on [phone 1]"),
        ({"a": 4155550142}, (), "[phone 1]"),
        (
            {"a": "Try 5550142 at home", "homePhone": {"n": 5550142, "at": "home"}},
            (),
            "Try [phone 1] at home",
        ),
        ({"a": "ada\u200b@example.org, ada [at] example.org"}, (), "[email 1], [email 2]"),
        ({"a": "Hi ada, or Ms Quill", "name": "Ada Quill"}, ["name"], "Hi [name 1], or Ms [name 1]"),
        ({"a": "ada@example.org", "name": "Ada Quill"}, ["name"], "[email 1]"),
        ({"a": "Contact: Ada Quill, ada@example.org"}, ["Contact"], "Contact: [Contact 1]"),
        ({"a": "To gb00 test 1234", "iban": "GB00TEST1234"}, ["iban"], "To [iban 1]"),
        ({"a": "我是王小明。", "name": "王小明"}, ["name"], "我是[name 1]。"),
    ],
)
def test_a_detail_is_masked_however_it_is_written(record, fields, masked):
    assert Masker(record, fields).mask(record)["a"] == masked


def test_no_detail_survives_in_an_id_a_file_name_or_a_picture(desk):
    picture = {"type": "image_url", "image_url": {"url": "data:image/png;base64,UGFzc3BvcnQ"}}
    earlier = [
        {"role": "user", "content": [{"type": "text", "text": "My passport."}, picture]},
        {"role": "assistant", "content": "Thanks."},
    ]
    record = {"id": "wa:+14155550142", "messages": earlier + request("", "Well?")["messages"]}
    write_log(desk, [record], "4155550142.json")
    desk.cli("incident", "desk", "4155550142.json", "--clause", "9.1", expect=0)
    assert "My passport." in desk.read(CASES) and not re.search("5550142|UGFz", desk.read(CASES))


def test_a_field_may_be_a_label_in_text():
    record = request("a", "Contact person: Ada Quill\nAsk for ADA  QUILL. Phone 5550142.")
    masked = Masker(record, ["contact_person"]).mask(record["messages"][0]["content"])
    assert masked == "Contact person: [contact_person 1]\nAsk for [contact_person 1]. Phone [phone 1]."
