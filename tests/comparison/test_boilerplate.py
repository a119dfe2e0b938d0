"""All texts are invented."""

import random
import textwrap

import pytest

from support.news import story
from triptych.tasks.comparison.boilerplate import by_form, find_boilerplate
from triptych.tasks.comparison.cleaning import MOST_SENTENCES, CleanArticle
from triptych.tasks.comparison.wording import terms_in

CARD = " Maren Ida McVossIs the harbor safe? Voters weigh in. Five takeaways from the debate MORE"
BODIES = [story("fox", event, words=60).text for event in range(12)]


def left_out(texts, events=None, days=None):
    found = find_boilerplate(texts, events or range(len(texts)), days or range(len(texts)))
    return [[text[start:end] for start, end, _ in spans] for text, spans in zip(texts, found, strict=True)]


@pytest.mark.parametrize(
    ("line", "cut"),
    [
        ("The vote is on Friday. Ola Quist contributed to this report.", "Ola Quist contributed to this report."),
        (f"Gov. Maren McVoss{CARD} (D-Ore.) said no.", CARD),
        (f"Gov. McVoss{CARD.strip()} said no.", CARD.strip()),
        ("Related: The harbor bill, explained.", ...),
        ("GOVERNOR VETOES HARBOR BILL AGAIN", ...),
        ("FILE PHOTO: Cranes stand in the harbor. REUTERS/Ola Quist", ...),
        ("Cranes stand in the harbor. REUTERS/Ola P. Quist", ...),
        ("Cranes stand in the harbor. (Photo: Ola Quist, The Trumpet)", ...),
        ("Cranes stand in the harbor. | Ola Quist/Getty Images Harbor bill fails The vote was close.", ...),
        ("Copyright © 2019 The Trumpet.", ...),
        ("This story was updated on May 3 at 4:15 p.m.", ...),
        ("A long road to the vote", ...),
        ("Read more »", ...),
        ("Sign up for the Harbor newsletter.", ...),
        ("“Sign up for our newsletter,” the governor urged.", None),
        ("Updated figures for 2018 show a loss.", None),
        ("These voted against it:\nMaren Voss of Oregon\nOla Quist of Maine", None),
        ("The vote was put off by\nthe governor.", None),
        ("Low pay contributed to the strike, and she wants MORE of it.", None),
        ("Reporting by a rival paper suggests otherwise.", None),
        ("“WE WILL NEVER GIVE UP THE HARBOR,”", None),
    ],
)
def test_credits_links_captions_and_hover_cards_show_in_one_text(line, cut):
    text = f"{BODIES[0]}\n{line}"
    assert [text[start:end] for start, end, _ in by_form(text)] == {...: [line], None: []}.get(cut, [cut])


@pytest.mark.parametrize(
    ("added", "cut"),
    [
        ("\nThe Trumpet, {number}. Reprints are on sale.", "The Trumpet, {number}. Reprints are on sale."),
        (" You can get the Trumpet in your inbox every day.", "You can get the Trumpet in your inbox every day."),
        ("\nJUST AIRED {name} on the harbor", "JUST AIRED {name} on the harbor"),
        (
            "\n{name} (tap here to hear this story read out loud) won.",
            "(tap here to hear this story read out loud) won.",
        ),
        (f"\n{{name}} {'waves and ' * 7}nods. Trumpet Video", f"{{name}} {'waves and ' * 7}nods. Trumpet Video"),
        ("\n{name} called it a boondoggle.", None),
        ("\n{name} met Senate Harbor Committee Chairwoman Maren Ida Voss (D-Ore.) {name}.", None),
        ("\n“I will never sign a bill that sells our harbor to anyone,” she said.", None),
    ],
)
def test_what_an_outlet_repeats_is_left_out_but_its_wording_is_not(added, cut):
    fields = [
        {"number": 2000 + number, "name": body.split()[-1][:-1].title() + "abcdefghijkl"[number]}
        for number, body in enumerate(BODIES)
    ]
    texts = [body + added.format(**each) for body, each in zip(BODIES, fields, strict=True)]
    assert left_out(texts) == [[cut.format(**each)] if cut else [] for each in fields]


@pytest.mark.parametrize(
    ("opening", "is_cut"),
    [
        *((each, True) for each in ("PORT ELLERY — ", "ELLERY, Ore. (AP) -- ", "ELLERY (Reuters) - ", "Ellery (CNN)")),
        *((each, False) for each in ("NATO-", "Maren Voss — ", "The Trumpet (TT) ")),
    ],
)
def test_a_dateline_is_left_out(opening, is_cut):
    assert list(by_form(f"{opening}Harbor workers went on strike.")) == [(0, len(opening), "dateline")] * is_cut


def test_party_tags_and_short_forms_are_no_terms():
    assert terms_in("Voss (D-N.Y.) and Quist, R-Calif., toured Ellery, Va., on Nov. 3 for the VA.") == {
        *("voss", "quist", "toured", "ellery", "toured ellery", "va")
    }


def test_a_text_that_is_wrapped_or_has_no_punctuation_keeps_its_short_lines():
    assert not list(by_form(textwrap.fill(BODIES[0].title(), 60)))
    assert not list(by_form("Maren Voss said no\nThe port stays shut"))


def test_background_that_one_event_or_one_day_repeats_is_reporting():
    texts = [f"{body}\nThe harbor has been closed to shipping since the storm in May." for body in BODIES[:4]] + BODIES[
        4:
    ]
    related = [0, 0, 0, 1, *range(2, 10)]
    assert not any(left_out(texts, events=related) + left_out(texts, days=related))
    assert all(left_out(texts, days=[0] * 12)[:4])


def test_a_hover_card_leaves_one_sentence_that_leads_back_to_the_stored_text():
    text = f"Related: More ships.\nIt failed. Gov. Maren McVoss{CARD} said no. The port stays shut."
    article = CleanArticle(text, [span[:2] for span in by_form(text)])
    spans = article.reading.sentences
    assert [article.reading.text[start:end] for start, end in spans] == [
        "It failed.",
        "Gov. Maren McVoss said no.",
        "The port stays shut.",
    ]
    assert (
        text[article.stored_start(spans[1][0]) : article.stored_end(spans[1][1])] == f"Gov. Maren McVoss{CARD} said no."
    )
    assert article.sentence_indexes == [1, 2, 5]


@pytest.mark.parametrize("seed", range(20))
def test_any_cuts_keep_every_other_character_in_its_stored_place(seed):
    text, chance = BODIES[0], random.Random(seed)
    bounds = sorted(chance.sample(range(len(text) + 1), 8))
    article = CleanArticle(text, list(zip(bounds[::2], bounds[1::2], strict=True)))
    clean = article.reading.text
    assert [text[article.stored_start(at) : article.stored_end(at + 1)] for at in range(len(clean))] == list(clean)
    in_sentences = "".join(clean[start:end] for start, end in article.reading.sentences)
    assert list(filter(str.isalnum, in_sentences)) == list(filter(str.isalnum, clean))


def test_only_so_many_sentences_are_read():
    assert len(CleanArticle("It is so.\n" * 2 * MOST_SENTENCES).reading.sentences) == MOST_SENTENCES
