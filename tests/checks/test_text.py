import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clausewright.checks.dates import dates_in
from clausewright.checks.text import mentioned, mentions

FOUND = {
    "85": [
        "$85.",
        "$85.00",
        "85.0",
        "85,00 €",
        "**$85**/hour",
        "_85_",
        "`85`",
        "(85)",
        "80-85",
        "80–85",
        "85, or 90",
        "INV-85",
        "85%",
        "８５",
        "料金は85ドルです",
        "$85¹",
        "185 or 85",
        "Rate:85",
        "- 85",
        "rate—85",
        "USD85",
        "85USD",
    ],
    "1200": ["$1,200", "1,200.00", "1\u202f200", "1'200"],
    "$1,200": ["$1200", "$ 1,200.00", "\\$1,200"],
    "680.00": ["$680", "680.00", "680.0"],
    "85.5": ["$85.50"],
    "5.10": ["see 5.10."],
    "10%": ["10 %", "10\u00a0%"],
    "30 days": ["30\u00a0Days", "30\n  days", "**30** days", "*30* *days*", "__30 days__", "30-days"],
    "can't": ["I CAN’T"],
    '"final"': ["“final”"],
    "tax team": [
        "the Tax Team's desk",
        "[tax team](https://example.com)",
        "the **tax** team",
        "tax\u00adteam tax team",
    ],
    "out of date": ["out-of-date"],
    "non-refundable": ["nonrefundable"],
    "café": ["CAFE\u0301"],
    "straße": ["STRASSE"],
    "pay_invoice": ["`pay_invoice`", "pay\\_invoice"],
    "税务团队": ["请联系税务团队。", "税务 团队"],
    "ภาษี": ["ทีมภาษีของเรา"],
    "세무팀": ["세무팀에 문의하세요"],
    "Acme": ["Acme™", "これはAcmeです", "A\u200bcme"],
    "C++": ["C++."],
    "**": ["a **bold** claim"],
}
ABSENT = {
    "85": [
        "185",
        "85.5",
        "1,085",
        "85,000",
        "85 000",
        "0.85",
        ".85",
        "-85",
        "85k",
        "HAT085",
        "10:85",
        "85.000",
        "85.0.1",
        "1.85",
        "85,5",
        "85½",
        "8 5",
        "8*5",
        "料金は185ドル",
        "**1**85",
        "**85**.5",
        "",
    ],
    "1": ["1,200"],
    "200": ["1,200"],
    "5.1": ["5.10", "5.1.2"],
    "5.10": ["5.1"],
    "2.0": ["2 items"],
    "007": ["7"],
    "7": ["007"],
    "$85": ["€85", "$850", "$85.50"],
    "30 days": ["130 days", "1.30 days"],
    "no": ["not", "know"],
    "can": ["can't", "cannot"],
    "refundable": ["non-refundable", "nonrefundable"],
    "invoice": ["pay_invoice", "invoices"],
    "cafe": ["café", "cafe\u0301"],
    "дом": ["домой"],
    "कर": ["करें"],
    "**": ["plain"],
    " ": ["a b"],
}


@pytest.mark.parametrize("phrase", FOUND)
def test_a_phrase_is_found_however_it_is_set(phrase):
    assert [text for text in FOUND[phrase] if not mentions(text, phrase)] == []


@pytest.mark.parametrize("phrase", ABSENT)
def test_a_phrase_is_not_found_inside_another_word_or_number(phrase):
    assert [text for text in ABSENT[phrase] if mentions(text, phrase)] == []


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.text().filter(str.strip) | st.text("01 ,.$*_-a税'").filter(str.strip))
def test_any_text_mentions_itself(text):
    assert mentions(text, text)
    assert all(dates_in(text))


def test_looking_for_many_phrases_at_once():
    assert mentioned("**Done**: 85USD, I can’t do more.", ("done", "do", "USD", "I can", "85", "no")) == [
        "done",
        "do",
        "USD",
        "85",
    ]
