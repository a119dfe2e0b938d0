import pytest

from support.curation import add_runners_up, copy_of
from support.product import rows
from support.samples import draw, queue
from triptych import Study, TriptychError
from triptych.tasks.curation.deciding import DecisionRequest, store_decision
from triptych.warehouse.curation.decisions import Members

STORED = (
    "select * exclude (decided_at) from stored_decisions order by all",
    "from approved_articles order by all",
)


def imported(store, text, by="Ada"):
    (file := store.data_dir.parent / "decisions.csv").write_text(text)
    return Study(store.data_dir).import_decisions(file, by=by).counts


def test_a_file_stores_what_deciding_one_by_one_does(store, tmp_path):
    twin = copy_of(store, tmp_path / "twin")
    requests = [
        DecisionRequest(members.candidate_id, action, by, reason)
        for members, (action, by, reason) in zip(
            queue(store),
            [("approve", "Ada", None), ("reject", "Ben", "preview"), ("approve", "ADA", "sure")],
            strict=False,
        )
    ]
    with twin.writing() as session:
        for request in requests:
            store_decision(session, request)
    text = "candidate_id,decision,by,reason\n" + "".join(
        f"{each.candidate},{each.action},{each.by},{each.reason or ''}\n" for each in requests
    )
    assert imported(store, text) == {"approved": 2, "rejected": 1}
    assert imported(store, text) == {"already stored": 3}
    assert [rows(store, query) for query in STORED] == [rows(twin, query) for query in STORED]


def test_a_sheet_as_people_save_it(store, triptych):
    (double,) = (each.candidate_id for each in draw(store, size=1, double_share=1))
    yes, no, blank, undone = (each.candidate_id for each in queue(store)[:4])
    (triptych.folder / "sheet.csv").write_text(
        f"Round one\n\nCandidate ID;Same event;Curator;Main event;Main entities\n"
        f'{yes.upper()};YES;;The vote;"Maren Voss=liberal; Dale Okafor@fox"\n;;\n'
        f"{no};0;Ben;A suggestion\n{no};0;Ben\n{blank};;\n{double};y\n{undone};no\n{undone};undo\n",
        encoding="utf-16",
    )
    assert triptych("decide", "--file", "sheet.csv", "--by", "Ada").stdout == (
        "1 approved, 1 judged, 2 rejected, 1 undone.\n"
    )
    assert rows(store, "select candidate_id, decided_by from decisions where is_in_force order by decided_by") == [
        (yes, "Ada"),
        (no, "Ben"),
    ]
    assert rows(store, "select main_event from triplets") == [("The vote",)]
    assert rows(store, "select entity, count(*) from triplet_entities group by all order by all") == [
        ("Dale Okafor", 1),
        ("Maren Voss", 3),
    ]


def test_one_bad_line_stores_nothing(store):
    first, second = queue(store)[:2]
    rival = Members(first.first_id, second.second_id, first.third_id).candidate_id
    add_runners_up(store)
    good = f"candidate_id,decision\n{second.candidate_id},reject\n{first.candidate_id},approve\n"
    for line, cause in [
        (f"{'0' * 16},approve", "There is no candidate"),
        ("1.23457E+15,approve", "spreadsheet"),
        (f"{rival},maybe", "not 'maybe'"),
        (f"{first.candidate_id},reject", "contradicts line 3"),
        (f"{rival},approve", "Ada has approved another triplet with Fox News’s “"),
        (f"{rival},undo", "nothing to undo"),
    ]:
        with pytest.raises(TriptychError, match=f"Nothing of .* was stored. Line 4: .*{cause}"):
            imported(store, good + line)
    for text, by, cause in [
        (good, None, "Line 2: It names no curator.*Line 3"),
        ("candidate_id,status\n", "Ada", "no column named decision"),
        (f"candidate_id,decision\n{rival},\n", "Ada", "has no decision"),
    ]:
        with pytest.raises(TriptychError, match=cause):
            imported(store, text, by)
    assert rows(store, "from decisions") == []
