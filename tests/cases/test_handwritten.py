from textwrap import dedent

import pytest

from tests.cases.reading import findings, load_texts

MARK = '@pytest.mark.clause("§5.2", kind="meets")'
CALL = MARK[1:]
REAL = 'assert harness.run("hi").outcome == "escalate"'


def find(code):
    return load_texts({"test_mine.py": "import pytest\n" + dedent(code)})


def function(body=REAL, above="", name="test_it"):
    return f"{above}\n{MARK}\ndef {name}(harness):\n    " + body.replace("\n", "\n    ") + "\n"


def method(header, extra=""):
    return f"{header}\n{extra}\n    {MARK}\n    def test_it(self, harness):\n        {REAL}\n"


@pytest.mark.parametrize(
    "code",
    [
        function(),
        function().replace("§", ""),
        function("with pytest.raises(ValueError):\n    harness.run()"),
        function("if harness.run().text:\n    pytest.fail('spoke')"),
        function("if harness.run().text:\n    assert False"),
        function("for call in harness.run().calls:\n    assert call.tool != 'pay'"),
        function("check(harness.run())", "def check(reply):\n    assert reply.text"),
        function("seen = []\nharness.run(seen)\nassert seen"),
        function("n = 0\nn += len(harness.run().calls)\nassert n == 1"),
        function(f"try:\n    {REAL}\nexcept KeyError:\n    pass"),
        function(above="slow = pytest.mark.skip(reason='unused')"),
        function(above="@pytest.mark.skip(reason='another')\ndef test_other(): pass"),
        function(above="@pytest.mark.parametrize('n', [1, 2])"),
        function(above="from pytest import mark").replace("@pytest.mark", "@mark"),
        function(above="import pytest as pt").replace("@pytest", "@pt"),
        function(above="clause = pytest.mark.clause").replace("@pytest.mark.clause", "@clause"),
        function(above="RULE = '§5.2'").replace('("§5.2"', "(RULE"),
        function(above=f"meets = {CALL}").replace(MARK, "@meets"),
        f"pytestmark = [{CALL}]\ndef helper(): pass\ndef test_it(harness):\n    {REAL}",
        f"{MARK}\nclass TestIt:\n    def test_it(self, harness):\n        {REAL}",
        method("class TestIt:"),
        "raise SystemExit('never imported')\n" + function(),
    ],
)
def test_a_test_that_can_fail_is_coverage(code):
    loaded = find(code)
    assert loaded.diagnostics == []
    assert [(test.clause, test.kind, test.flaw) for test in loaded.tests] == [("§5.2", "meets", None)]


@pytest.mark.parametrize(
    ("code", "flaw"),
    [
        (function(above="@pytest.mark.skip"), "is skipped"),
        (function(above="@pytest.mark.skipif(False, reason='x')"), "may be skipped"),
        (function(above="@pytest.mark.xfail(strict=True)"), "expected to fail"),
        (function(above="later = pytest.mark.skip(reason='x')\n@later"), "is skipped"),
        (function(above="import unittest\n@unittest.skip('x')"), "is skipped"),
        (function(above="pytestmark = pytest.mark.skip"), "is skipped"),
        (function(above="if True:\n    pytestmark = [pytest.mark.xfail]"), "expected to fail"),
        (function(above="pytest.skip('x', allow_module_level=True)"), "is skipped"),
        (function(above="numpy = pytest.importorskip('numpy')"), "may be skipped"),
        (function(above="@pytest.mark.parametrize('n', [])"), "no parameters"),
        (function(above="@pytest.mark.parametrize('n', [pytest.param(1, marks=pytest.mark.skip)])"), "skip"),
        (function(f"pytest.skip('x')\n{REAL}"), "is skipped"),
        (function(f"xfail('x')\n{REAL}", "from pytest import xfail"), "expected to fail"),
        (function(f"online()\n{REAL}", "def online():\n    pytest.skip('x')"), "is skipped"),
        (method("@pytest.mark.skip\nclass TestIt:"), "is skipped"),
        (method("@pytest.mark.skip\nclass Base: pass\nclass TestIt(Base):"), "is skipped"),
        (function("pass"), "asserts nothing"),
        (function("harness.run().satisfies(1)"), "asserts nothing"),
        (function(f"return\n{REAL}"), "asserts nothing"),
        (function(f"if False:\n    {REAL}"), "asserts nothing"),
        (function(f"def never_called():\n    {REAL}"), "asserts nothing"),
        (function(f"try:\n    {REAL}\nexcept AssertionError:\n    pass"), "asserts nothing"),
        (function(f"with suppress(Exception):\n    {REAL}", "from contextlib import suppress"), "nothing"),
        (function("assert True"), "cannot be false"),
        (function("assert 1 + 1 == 2"), "cannot be false"),
        (function("ok = True\nassert ok"), "cannot be false"),
        (function("assert harness.run() or True"), "cannot be false"),
        (function("assert (harness.run(), 'message')"), "cannot be false"),
        (function("reply = harness.run()\nassert reply.text == reply.text"), "cannot be false"),
        (function() + "def test_it(): pass", "later definition"),
        (function() + "del test_it", "later definition"),
        (method("class TestIt:") + "class TestIt: pass", "later definition"),
        (function(name="check_it"), "does not start with `test`"),
        (function(above="@pytest.fixture"), "fixture"),
        (function(f"yield\n{REAL}"), "generator"),
        (function(above="__test__ = False"), "__test__"),
        (method("class Checks:"), "does not start with `Test`"),
        (method("class TestIt:", "    def __init__(self): pass"), "constructor"),
        (method("def outer():"), "inside a function"),
        (method("if False:"), "under a condition"),
    ],
)
def test_a_test_that_cannot_fail_is_flawed(code, flaw):
    loaded = find(code)
    assert loaded.diagnostics == []
    (test,) = loaded.tests
    assert flaw in (test.flaw or "")


@pytest.mark.parametrize(
    ("marker", "column"),
    [
        ("@pytest.mark.clause", 2),
        ('@pytest.mark.clause("§5.2")', 2),
        ('@pytest.mark.clause("§5.2", knd="meets")', 2),
        ('@pytest.mark.clause(5.10, kind="meets")', 21),
        ('@pytest.mark.clause(f"§{n}", kind="meets")', 21),
        ('@pytest.mark.clause("§5.2", kind=kinds[0])', 34),
        (f"@pytest.mark.parametrize('n', [pytest.param(1, marks={CALL})])", 54),
    ],
)
def test_an_unreadable_marker_is_an_error(marker, column):
    loaded = find(function().replace(MARK, marker))
    assert findings(loaded) == [("CW315", 3, column)]
    assert loaded.tests == []


def test_a_syntax_error_is_placed():
    assert findings(find("def test_it(:\n")) == [("CW315", 2, 13)]


def test_a_method_is_named_as_pytest_names_it():
    (test,) = find(method("class TestIt:")).tests
    assert (test.function, test.place[:3]) == ("TestIt::test_it", ("specs/demo/test_mine.py", 4, 6))
