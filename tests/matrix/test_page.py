"""The HTML matrix, in Chromium."""

import io
import re

import pytest
from pypdf import PdfReader

from tests.matrix.pages import AWKWARD, matrices, open_gaps, write_awkward_spec, write_long_spec
from tests.support import Scratch

# The lowest contrast of any text on the page against what lies behind it, by WCAG's formula.
LOWEST_CONTRAST = """() => {
  const channels = (colour) => colour.match(/[\\d.]+/g).map(Number);
  const linear = (value) => (value /= 255) <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
  const light = ([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05;
  const behind = (element) => {
    const colour = channels(getComputedStyle(element).backgroundColor);
    return colour.length === 3 ? colour : behind(element.parentElement);
  };
  const texts = [...document.body.querySelectorAll(":not(script)")].filter((e) => e.innerText);
  return Math.min(...texts.map((e) => {
    const ratio = light(channels(getComputedStyle(e).color)) / light(behind(e));
    return Math.max(ratio, 1 / ratio);
  }));
}"""


@pytest.fixture(scope="module")
def with_gaps(tmp_path_factory):
    return matrices(open_gaps(Scratch(tmp_path_factory.mktemp("gaps")).copy_spec("invoice-review")))["html"]


def clauses_shown(page):
    return page.locator(".grid > tbody:visible th > a").all_text_contents()


def test_the_verdict_and_the_gaps_are_on_the_first_screen_without_javascript(show, with_gaps):
    page = show(with_gaps, java_script_enabled=False, viewport={"width": 1280, "height": 720})
    assert "Incomplete 23 of 26 clauses covered" in page.inner_text("#verdict")
    assert re.search(r"1\.2\.0\s+SHA-256\s+[0-9a-f]{64}", page.inner_text("header"))
    assert page.locator("#gaps a").all_text_contents() == ["§1.1", "§1.2", "§6.3"]
    box = page.locator("#gaps").bounding_box()
    assert box["y"] + box["height"] < 720
    assert re.search(r"Scope\s+✗ 1 of 3", page.inner_text("#sections"))
    assert len(clauses_shown(page)) == 26
    assert page.is_hidden("#filter")


def test_each_state_is_a_word_and_no_gap_is_a_blank_cell(show, with_gaps):
    page = show(with_gaps)
    for clause, words in {"1.1": "stale", "1.2": "skeleton", "6.3": "missing"}.items():
        assert page.locator(f'[id="clause-{clause}"] .state').all_text_contents() == [
            "✗ uncovered",
            f"✗ {words}",
        ]
    conflict = page.inner_text('[id="clause-2.3"]')
    assert "What is the call-out fee?" in conflict and 'does not mention "55"' in conflict


def test_a_complete_matrix_says_so(show, example):
    page = show(matrices(example)["html"])
    assert "✓ Complete 25 of 25 clauses covered" in page.inner_text("#verdict")
    assert page.locator(".bad, .warn, #gaps, #errors").count() == 0
    assert page.evaluate("[...document.links].filter(a => !document.getElementById(a.hash.slice(1)))") == []


def test_the_filter_and_the_links_work_by_keyboard(show, with_gaps):
    page = show(with_gaps)
    page.locator("#sections a").last.focus()
    page.keyboard.press("Tab")
    page.keyboard.type("CALL-OUT fee\n")
    assert clauses_shown(page) == ["§2.3"]
    assert page.locator("#clauses h3:visible").all_text_contents() == ["Source of authority"]
    page.keyboard.press("ControlOrMeta+A")
    page.keyboard.press("Backspace")
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    assert clauses_shown(page) == ["§1.1", "§1.2", "§6.3"]
    assert page.inner_text("output") == "3 of 26 clauses, 2 of 30 cases"
    page.locator("#sections a", has_text="Escalation").press("Enter")
    assert page.is_visible("tbody:target") and page.url.endswith("#clause-5.1")


def test_a_long_matrix_filters_by_number_and_reaches_its_last_clause(show, project):
    write_long_spec(project, 450, gaps=[333])
    page = show(matrices(project, "long")["html"])
    for words, found in {"5.1": ["§5.1"], "§5.44": ["§5.44"], "sort-450x": ["§5.450"], "(": []}.items():
        page.fill("[name=words]", words)
        assert page.inner_text("output").startswith(f"{len(found)} of 450 clauses")
        assert clauses_shown(page) == found
    page.click("#gaps a")
    page.wait_for_function("document.querySelector(':target')?.getBoundingClientRect().top < innerHeight")
    assert page.locator(":target").bounding_box()["y"] > 0
    assert page.inner_text("output") == "450 of 450 clauses, 898 of 898 cases"


def test_print_holds_every_clause_whatever_the_filter(show, project):
    write_long_spec(project, 201, gaps=[7])
    page = show(matrices(project, "long")["html"], color_scheme="dark")
    page.check("[name=gaps]")
    sheets = [sheet.extract_text() for sheet in PdfReader(io.BytesIO(page.pdf())).pages]
    assert "Incomplete" in sheets[0] and "§5.7" in sheets[0]
    assert {int(n) for n in re.findall(r"(\d+)x\.", "".join(sheets))} == set(range(1, 202))
    page.emulate_media(media="print")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"


def test_light_and_dark_are_both_legible(show, with_gaps):
    pages = [show(with_gaps, color_scheme=scheme) for scheme in ("light", "dark")]
    assert len({page.evaluate("getComputedStyle(document.body).backgroundColor") for page in pages}) == 2
    assert min(page.evaluate(LOWEST_CONTRAST) for page in pages) >= 4.5


def test_a_phone_needs_no_sideways_scrolling(show, with_gaps):
    page = show(with_gaps, viewport={"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_users_text_stays_text(show, project):
    write_awkward_spec(project)
    page = show(matrices(project, "odd")["html"])
    assert (page.title(), page.locator("img").count()) == ("Test agent: traceability matrix", 0)
    said = page.locator('[id="clause-9.1"] td p').all_text_contents()
    assert sorted(said) == sorted(f"The user says {text}" for text in AWKWARD)
    assert page.locator("h3").last.inner_text() == "@Sums & a < b"
