"""Whatever people decide and however the panels change, an article is shown under its own outlet alone."""

import io
import json
import random
import re
from contextlib import suppress

import pytest

from support.curation import approve_stored, fill, reject, undo
from support.news import story
from support.panels import NAMES, store_of
from support.sheets import mark, write_sheet
from support.studies import study_on
from support.warehouse import align
from triptych import TriptychError
from triptych.config.settings import Settings
from triptych.warehouse.annotation.labels import Question
from triptych.warehouse.curation.decisions import Conflict, Members
from triptych.warehouse.panels import stored_panels
from triptych.warehouse.study import intended_study, save_study

ANSWERS = {Question(kind, at): said for at in (1, 2, 3) for kind, said in [("stance", "left"), ("polarity", "neutral")]}


def query(session, text):
    return session.connection.sql(text).to_arrow_table().to_pylist()


def change_panels(store, chance):
    """Asks for any panels, and takes those that a refusal offers."""
    keys = chance.sample(list(NAMES), 6)
    cuts = [0, *sorted(chance.sample(range(1, 7), 3))]
    wanted = ",".join(f"p{at}={'+'.join(keys[cuts[at] : cuts[at + 1]])}" for at in range(3))
    try:
        study = intended_study(Settings(data_dir=store.data_dir, panels=wanted))
    except TriptychError as refused:
        offered = re.search(r"--panels (\S+),", str(refused))
        study = intended_study(Settings(data_dir=store.data_dir, panels=offered and offered[1]))
    save_study(store.data_dir, study)


def decide(store, chance, is_kept):
    with suppress(Conflict), store.writing() as session:
        members = Members.of(chance.choice(query(session, "from proposals order by candidate_id")))
        is_approval = is_kept or chance.random() < 0.5
        (approve_stored if is_approval else reject)(session, members, "Ada")
        if not is_kept:
            undo(session, members, "Ada")
        return members


def check(store, outlet_of):
    """Returns the names of the views in which it found articles to check."""
    checked = set()
    with store.reading() as session:
        panels = stored_panels(session).panels
        for view in session.rows("store/published_views"):
            if {"article_id", "outlet"} <= {column["name"] for column in view["columns"]}:
                for row in (found := query(session, f"from {view['name']}")):
                    assert row["outlet"] == outlet_of[row["article_id"]], view["name"]
                    if "position" in row:
                        panel = panels[row["position"] - 1]
                        assert (row["panel"], row["outlet"] in panel.outlets) == (panel.key, True)
                    checked.add(view["name"])
                assert len(found) == len(set(map(repr, found))), view["name"]
        for row in query(session, "from candidates"):
            for panel in panels:
                assert outlet_of[row[f"{panel.key}_url"]] == row[f"{panel.key}_outlet"]
                assert row[f"{panel.key}_outlet"] in panel.outlets
    return checked


@pytest.mark.parametrize("seed", range(2))
def test_no_view_or_export_shows_an_article_under_another_outlets_name(tmp_path, seed):
    chance, store = random.Random(seed), store_of(tmp_path)
    stories = [story(outlet, event) for outlet in NAMES for event in range(3)]
    fill(store, stories)
    outlet_of, checked = {each.url: each.outlet for each in stories}, set()
    with store.reading() as session:
        outlet_of |= {row["article_id"]: outlet_of[row["url"]] for row in query(session, "from articles")}
    for step in range(4):
        is_kept = step >= 2
        if (members := decide(store, chance, is_kept)) and is_kept:
            for name, kind in ((f"Ben {step}", "annotated"), ("Cy", "adjudicated")):
                write_sheet(store, members, name, [mark(at, 0, 0, 4) for at in (1, 2, 3)], ANSWERS, kind)
        change_panels(store, chance)
        align(store)
        checked |= check(store, outlet_of)
    assert checked >= {"candidate_articles", "triplet_articles", "gold_spans", "annotator_stances", "gold_polarities"}

    study_on(store.data_dir).export(stream := io.StringIO(), "candidates", format="jsonl")
    exported = list(map(json.loads, stream.getvalue().splitlines()))
    assert [row["outlet"] for row in exported] == [outlet_of[row["url"]] for row in exported] != []
