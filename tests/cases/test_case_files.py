import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clausewright.model.cases import ExpectedCall
from tests.cases.reading import HEAD, case_text, findings, load_texts, one_case
from tests.support import REPOSITORY

EXAMPLE = (REPOSITORY / "specs/invoice-review/cases.yaml").read_text(encoding="utf-8")
EXAMPLE_FILES = {"sources/ledger.csv": "", "sources/schedule-superseded.md": ""}


@pytest.mark.parametrize("typed", ["5.10", "no", "007", "2026-01-02", "1e3", "12:30", "0x1F", "1_000"])
def test_text_stays_as_typed(typed):
    expect = f"{{mentions: [{typed}], fields: {{a: {typed}}}, calls: [{{pay: {{a: {typed}}}}}]}}"
    case = one_case(f"say: {typed}\nfacts: {{a: {typed}}}\nexpect: {expect}")
    found = case.say, case.facts["a"], *case.expect.mentions, case.expect.fields["a"]
    assert (*found, case.expect.calls[0].arguments["a"]) == (typed,) * 5


def test_null_is_a_word_only_in_quotes_or_in_a_list():
    assert (one_case("say: null").say, one_case("say: 'null'").say) == (None, "null")
    assert one_case("expect: {mentions: [null]}").expect.mentions == ("null",)


def test_text_is_never_a_template():
    assert one_case("say: Pay {{ amount }} {% now %} ${HOME}").say == "Pay {{ amount }} {% now %} ${HOME}"


def test_what_a_tool_returns_has_the_types_of_json_and_no_others():
    written = "[1, -2.5, true, null, '1', \"true\", no, 007, 2026-01-02, 12:30, .inf, 1e999, {a: }]"
    returns = one_case(f"tools: {{t: {{returns: {written}}}}}").tools["t"].returns
    expected = [
        1,
        -2.5,
        True,
        None,
        "1",
        "true",
        "no",
        "007",
        "2026-01-02",
        "12:30",
        ".inf",
        "1e999",
        {"a": None},
    ]
    assert repr(returns) == repr(expected)


@pytest.mark.parametrize("typed", ["5.10", "§5.10", "'§ 5.10'", "5.10."])
def test_a_clause_number_is_text(typed):
    assert load_texts({"cases.yaml": f"- {{clause: {typed}, kind: holds}}"}).entries[0].case.clause == "§5.10"


def test_short_forms():
    calls = "[look, {pay: {id: 7}}, {tool: hold, arguments: {id: 8}}, {name: close, arguments: {}}]"
    case = one_case(
        f"tags: eu\nexpect:\n  mentions: 85\n  calls: {calls}\n  properties: [a, {{b: {{c: 1}}}}]"
    )
    assert (case.kind, case.tags, case.expect.mentions) == (("holds",), ("eu",), ("85",))
    wanted = [("look", {}), ("pay", {"id": "7"}), ("hold", {"id": "8"}), ("close", {})]
    assert case.expect.calls == tuple(ExpectedCall(*call) for call in wanted)
    assert case.expect.properties == {"a": {}, "b": {"c": "1"}}


def test_messages_come_out_as_a_provider_takes_them():
    case = one_case(
        "messages:\n- {role: user, content: 1042}\n"
        "- {role: assistant, tool_calls: [{id: 1, function: {name: look, arguments: {id: 1042}}}]}\n"
        "- {role: tool, tool_call_id: 1, content: {paid: false}}"
    )
    call = {"id": "1", "type": "function", "function": {"name": "look", "arguments": '{"id": 1042}'}}
    assert case.messages == (
        {"role": "user", "content": "1042"},
        {"role": "assistant", "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "1", "content": '{"paid": false}'},
    )


def test_a_call_may_be_flat_and_text_in_parts_stays_text():
    call = "{role: assistant, tool_calls: {id: c, name: look, arguments: {id: 7}}}"
    first, second = one_case(f"messages: [{{role: user, content: [{{text: 5.10}}]}}, {call}]").messages
    assert first["content"] == [{"text": "5.10"}]
    assert second["tool_calls"][0]["function"] == {"name": "look", "arguments": '{"id": 7}'}


def test_a_key_beats_a_merge_and_an_earlier_merge_a_later():
    case = one_case("given: &a {x: 1, y: 1}\nexpect: {fields: &b {x: 2, z: 2}}\nfacts: {y: 0, <<: [*a, *b]}")
    assert case.facts == {"x": "1", "y": "0", "z": "2"}


def test_a_merged_value_is_placed_where_it_was_written():
    (entry,) = load_texts({"cases.yaml": case_text("given: &a {é: 1, x: 22}\nfacts: {<<: *a}")}).entries
    assert entry.origin.of("facts", "x")[1:] == (3, 23, 2)
    assert entry.origin.of("kind", 0)[1:] == (2, 9, 5)


@pytest.mark.parametrize(
    "body",
    [
        "say: TODO what the user says # with guidance",
        "say:",
        "say: ''",
        "say: 'Pay invoice #1042'",
        "say: Pay it. # a comment",
        "say: Pay it  # a comment",
        "say: See schedule#electrical",
        "say: Pay $1,200 by March 4, 2027",
        "say: Pay this\n  and that",
        "say: |\n  # Heading\n  - item #1",
        'say: "One\\ntwo\\tthree \\\\b"',
        "say: !!str 5",
        "expect: {outcome: Answer}  #c",
        "expect: {mentions: [1, 200, '1,200']}",
        "expect: {matches: ['\\bfoo\\b', '^(?!.*sorry)']}",
        "tools: {t: {returns: [1,2,3.5,10]}}",
        "tools: {t: {returns: [{when: today}]}}",
        "expect:\n  not_mentions: March 4, 2027",
        r"expect: {not_matches: ['\$\d', '[$€]\d', 'a$|b', '^$', '/admin/', 'C:\\data']}",
    ],
)
def test_what_only_looks_like_a_trap_loads_clean(body):
    assert one_case(body).clause == "§1.1"


@pytest.mark.parametrize(
    ("body", "code", "line", "column", "words"),
    [
        ("expects: {outcome: ask}", "CW302", 3, 3, "Did you mean `expect`?"),
        ("expect: {mention: x}", "CW302", 3, 12, "Did you mean `mentions`?"),
        ("mentions: [85]", "CW302", 3, 3, "indent it below `expect:`"),
        ("expect:\n  outcome: ask\n  facts: {a: 1}", "CW302", 5, 5, "line it up with `expect:`"),
        ("tools: {t: {return: 1}}", "CW302", 3, 15, "`returns`"),
        ("messages: [{role: user, content: a, contnet: b}]", "CW302", 3, 39, "`content`"),
        ("say: a\nsay: b", "CW303", 4, 3, "given twice"),
        ("facts: {a: 1, 'a': 2}", "CW303", 3, 17, "given twice"),
        ("clause: 1.2", "CW303", 3, 3, "Start each case with `- `"),
        ("expect: {date: {from: table.csv, column: due}}", "CW304", 3, 18, "`where` is missing"),
        ("tools: {t: {}}", "CW304", 3, 11, "needs `returns`"),
        ("tools: {t: {when: [{arguments: {a: 1}}]}}", "CW304", 3, 22, "needs `returns` or `raises`"),
        ("tools: {t: {raises: }}", "CW305", 3, 15, "no value"),
        ("expect: {outcome: escalated}", "CW305", 3, 21, "Did you mean `escalate`?"),
        ("expect: {mentions: [Note: late]}", "CW305", 3, 23, "single quotes"),
        ("expect: {fields: {decision: }}", "CW305", 3, 21, "no value"),
        ("say: [Hello]", "CW305", 3, 8, "single quotes"),
        ("facts:\n  amount:", "CW305", 4, 5, "`amount` has no value"),
        ("expect:", "CW306", 3, 3, "`expect` is empty"),
        ("expect: {}", "CW306", 3, 3, "`expect` is empty"),
        ("expect:\n  mentions:", "CW306", 4, 5, "`mentions` is empty"),
        ("expect: {not_mentions: []}", "CW306", 3, 12, "is empty"),
        ("expect: {mentions: [a, ' ']}", "CW306", 3, 26, "is empty"),
        ("expect: {outcome: null}", "CW306", 3, 12, "is empty"),
        ("expect: {fields: {}}", "CW306", 3, 12, "is empty"),
        ("expect: {matches: 'yes|'}", "CW306", 3, 21, "matches every text"),
        ("say: Pay invoice #1042", "CW307", 3, 20, "'Pay invoice #1042'"),
        ("say: Pay invoice # 1042", "CW307", 3, 20, "as a comment"),
        ("say: #1042 is late", "CW307", 3, 8, "leaves nothing"),
        ("turns:\n- Post it in #billing", "CW307", 4, 16, "as a comment"),
        ("expect: {mentions: [$1,200]}", "CW307", 3, 23, "'$1,200'"),
        ("expect: {mentions: [€12,50]}", "CW307", 3, 23, "'€12,50'"),
        ("expect: {mentions: [March 4, 2027]}", "CW307", 3, 23, "'March 4, 2027'"),
        ("facts: {name: Acme, Inc.}", "CW307", 3, 23, "`Inc.` as a key"),
        ("tools: {t: {returns: {active:true}}}", "CW307", 3, 25, "space after the colon"),
        ('expect: {not_matches: "\\bfoo\\b"}', "CW307", 3, 26, "backspace"),
        ("expect: {not_mentions: [“55”]}", "CW307", 3, 27, "curly quotes"),
        ("say: !urgent pay it", "CW307", 3, 8, "a tag"),
        ("say: &more of this", "CW307", 3, 8, "an anchor"),
        ("expect:\n  not_mentions:\n  - a\n    - b", "CW307", 6, 7, "more of the text"),
        ("say: |\n  Hello\n  expect:\n    mentions: [x]", "CW307", 5, 5, "more of the text"),
        ("expect: {matches: '(a'}", "CW309", 3, 21, "not a regular expression"),
        ("expect: {not_matches: $55}", "CW309", 3, 25, "can never match"),
        (r"expect: {not_matches: 'fee is $\s*\d'}", "CW309", 3, 25, "can never match"),
        ("expect: {not_matches: /paid/i}", "CW309", 3, 25, "the pattern alone"),
        (r"expect: {not_matches: '\\d+'}", "CW309", 3, 25, "each backslash once"),
        ("expect: {matches: '^.*$'}", "CW306", 3, 21, "matches every text"),
        ("expect: {not_mentions: null}", "CW306", 3, 12, "is empty"),
        ("expect:\n  not_mentions: 55, 60", "CW307", 4, 19, "[55, 60]"),
        ("expect:\n  not_mentions:\n    -55\n    -60", "CW307", 6, 7, "Start each item"),
        ("expect: {not_mentions: [“a, b”]}", "CW307", 3, 27, "curly quotes"),
        ("facts: {name: “Acme”}", "CW307", 3, 17, "curly quotes"),
        ("say: Pay invoice # 1042 today", "CW307", 3, 20, "as a comment"),
        ("tools: {t: {returns: [{when: {id: 1}, returns: 2}]}}", "CW305", 3, 15, "Beside `returns`"),
        ("messages: {role: assistant, tool_calls: {id: c, name: t, args: 1}}", "CW302", 3, 60, "arguments"),
        ("sources: {a: tabel.csv}", "CW310", 3, 16, "Did you mean `table.csv`?"),
        ("sources: {a: ../../../outside.md}", "CW003", 3, 16, "outside the project"),
        ("tools: {t: {table: /outside.csv}}", "CW003", 3, 22, "outside the project"),
        ("say: a\nturns: [b]", "CW311", 4, 3, "cannot both"),
        ("tools: {t: {returns: 1, raises: x}}", "CW311", 3, 27, "cannot both"),
        ("facts: *routine", "CW301", 3, 10, "names no anchor"),
        ("facts: &a {b: *a}", "CW301", 3, 17, "names no anchor"),
        ("say: a\u2028b", "CW301", 3, 9, "U+2028"),
    ],
)
def test_a_mistake_is_placed_and_explained(body, code, line, column, words):
    loaded = load_texts({"cases.yaml": case_text(body) + "- {clause: 1.2, kind: holds}\n"})
    assert findings(loaded) == [(code, line, column)]
    assert words in f"{loaded.diagnostics[0].message} {loaded.diagnostics[0].fix}"
    assert [entry.broken for entry in loaded.entries] == [True, False]


def test_what_may_be_a_comment_is_a_warning():
    loaded = load_texts({"cases.yaml": case_text("say: What is the # of hours?")})
    assert [(found.code, found.severity) for found in loaded.diagnostics] == [("CW308", "warning")]
    assert not loaded.entries[0].broken


@pytest.mark.parametrize(
    ("body", "column", "words"),
    [
        ("say: Note: pay it", 12, "single quotes"),
        ('say: "\\d+"', 9, "backslash"),
        ("say: 'It's late'", 12, "already ended"),
        ('say: "Pay it', 8, "never closed"),
        ("say: @acme pay it", 8, "cannot start"),
        ("say: **Pay** it", 8, "alias"),
        ("say: > 100 dollars", 8, "block of text"),
        ("tags: [a, b", 9, "not closed"),
        ("say:Hello", 3, "colon and a space"),
        ("\tsay: Hello", 3, "tabs"),
    ],
)
def test_a_syntax_error_is_explained_and_the_other_cases_are_still_read(body, column, words):
    loaded = load_texts({"cases.yaml": case_text(body) + case_text("sey: a") + case_text("say: b: c")})
    assert findings(loaded) == [("CW301", 3, column), ("CW302", 6, 3), ("CW301", 9, 9)]
    assert words in f"{loaded.diagnostics[0].message} {loaded.diagnostics[0].fix}"
    assert not loaded.cases_readable


@pytest.mark.parametrize(
    "text",
    [
        "cases:\n- {clause: 1.1, kind: a}",
        "- kind: holds",
        "- clause: 1.1",
        "- {clause: [1.1, 1.2], kind: a}",
        "- {clause: five, kind: a}",
        "- {clause: 1.1, kind: []}",
        "- {cluase: 1.1, kind: a}",
        "- just text",
        b"- say: caf\xe9",
    ],
)
def test_a_case_that_cannot_be_traced_is_one_error(text):
    loaded = load_texts({"cases.yaml": text})
    assert (len(loaded.diagnostics), loaded.entries, loaded.cases_readable) == (1, [], False)


def test_every_file_and_document_is_read():
    names = ("cases.yaml", "cases/a.yml", "cases/b.YAML", "cases/deep/c.yaml")
    loaded = load_texts(dict.fromkeys(names, f"---\n{HEAD}---\n{HEAD}---\n") | {"cases/table.csv": "a: ["})
    assert (len(loaded.entries), loaded.diagnostics) == (8, [])
    assert loaded.entries[-1].origin.place[:2] == ("specs/demo/cases/deep/c.yaml", 5)


def test_a_file_too_deep_to_be_read_is_reported():
    loaded = load_texts({f"cases/{'a/' * 9}b.yaml": HEAD})
    assert (findings(loaded), loaded.cases_readable) == ([("CW313", 1, 1)], False)


@pytest.mark.parametrize("name", ["cases.yml", "Cases.yaml", "case.yaml", "suite.yml", "Cases/a.yaml"])
def test_a_file_that_would_be_ignored_is_reported(name):
    loaded = load_texts({name: HEAD})
    assert findings(loaded) == [("CW312", 1, 1)]
    assert (loaded.cases_readable, loaded.suite_readable) == ("suite" in name, "suite" not in name)


@pytest.mark.parametrize(
    "text",
    [
        "[" * 100_000,
        "- &a0 [x]\n" + "".join(f"- &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(30)),
        "- &a0 [x]\n" + "".join(f"- &a{n + 1} [*a{n}]\n" for n in range(2000)),
        f"- &a {'x' * 100_000}\n" + "- *a\n" * 1000,
    ],
    ids=["nesting", "aliases of aliases", "nesting by aliases", "long text"],
)
def test_limits(text):
    assert [found.code for found in load_texts({"cases.yaml": text}).diagnostics] == ["CW313"]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.rstrip("\n"),
        lambda text: text.replace("\n", " \t\n"),
        lambda text: text.replace("\n", "\xa0\n"),
        lambda text: text.replace("\n  ", "\n\xa0\xa0").replace("say: ", "say:\xa0"),
        lambda text: text.replace("say: ", "say:\t"),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_cases(saved):
    texts = EXAMPLE, saved(EXAMPLE)
    clean, other = (load_texts({"cases.yaml": text.encode()} | EXAMPLE_FILES) for text in texts)
    assert other.diagnostics == []
    assert [entry.case for entry in other.entries] == [entry.case for entry in clean.entries]


PIECES = [
    *"[]{}:,#&*!|>'\"-?%\t\n \\",
    ": ",
    "\n  ",
    "\n- ",
    "<<: ",
    "*routine",
    "&a ",
    "*a",
    "null",
    "\n---\n",
]
PIECES += [
    "messages: ",
    "calls: ",
    "tools: ",
    "when: ",
    "properties: ",
    "role: tool",
    "tool_calls: ",
    "\\ud800",
]
EDITS = st.lists(
    st.tuples(st.floats(0, 1), st.integers(0, 12), st.sampled_from(PIECES) | st.text(max_size=3))
)


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.sampled_from(["cases.yaml", "suite.yaml"]), EDITS)
def test_any_text_loads_or_gives_placed_diagnostics(name, edits):
    text = (REPOSITORY / "specs/invoice-review" / name).read_text(encoding="utf-8")
    for share, removed, inserted in edits:
        at = int(share * len(text))
        text = text[:at] + inserted + text[at + removed :]
    loaded = load_texts({name: text.encode()} | EXAMPLE_FILES)
    assert loaded.diagnostics or (loaded.cases_readable and not any(one.broken for one in loaded.entries))
    for found in loaded.diagnostics:
        assert found.fix
        assert 1 <= found.place.line <= len(text.splitlines()) + 2
