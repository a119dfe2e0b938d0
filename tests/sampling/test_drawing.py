import random
from collections import Counter
from datetime import date

import pytest

from triptych.config.errors import UsageError
from triptych.config.sampling import SampleDesign, sample_name, stratifiers
from triptych.tasks.sampling.drawing import allocate, select, strata_of
from triptych.warehouse.curation.decisions import Members, without_rivals


def candidate(number, year=2019, confidence=0.9, **others):
    ids = {"first_id": f"a{number}", "second_id": f"b{number}", "third_id": f"c{number}"}
    known = {"published_on": date(year, 3, 1), "confidence": confidence, "is_unseen": True}
    return {"candidate_id": str(number), **ids, **known, **others}


def drawn(population, **options):
    design = SampleDesign(**options)
    return select(strata_of(population, design.stratify), design)


def test_every_allocation_is_whole_and_fair():
    chance = random.Random(1)
    for seed in range(300):
        sizes = {str(name): chance.randint(1, 40) for name in range(chance.randint(1, 12))}
        size, total = chance.randint(1, 300), sum(sizes.values())
        proportional, equal = (allocate(sizes, SampleDesign(size, seed, ("year",), each)) for each in (False, True))
        for numbers in (proportional, equal):
            assert sum(numbers.values()) == min(size, total)
            assert all(0 <= numbers[name] <= sizes[name] for name in sizes)
        assert all(abs(proportional[name] - min(size, total) * sizes[name] / total) < 1 for name in sizes)
        assert all(equal[name] >= max(equal.values()) - 1 for name in sizes if equal[name] < sizes[name])


def test_a_seed_draws_the_same_in_any_order_and_each_candidate_has_the_same_chance():
    population = list(map(candidate, range(20)))
    assert drawn(population, size=5, seed=7) == drawn(population[::-1], size=5, seed=7)
    samples = [drawn(population, size=5, seed=seed, double_share=0.4) for seed in range(800)]
    for wanted, expected in ((lambda _: True, 200), (lambda m: m["is_double"], 80), (lambda m: m["place"] == 1, 40)):
        times = Counter(member["candidate_id"] for members in samples for member in members if wanted(member))
        assert all(abs(times[str(number)] - expected) < 4 * expected**0.5 for number in range(20))


def test_weights_add_up_to_each_stratum():
    population = [candidate(n, *(2018, 1.0) if n < 30 else (2019, 0.6)) for n in range(36)]
    members = drawn(population, size=8, stratify=stratifiers("Confidence, year"), equal=True)
    assert Counter((each["stratum"], each["weight"]) for each in members) == {
        ("2018, 0.8–1.0", 7.5): 4,
        ("2019, 0.6–0.8", 1.5): 4,
    }


def test_what_is_decided_never_goes_to_two_curators():
    members = drawn([candidate(n, is_unseen=n < 3) for n in range(10)], size=10, double_share=0.5)
    assert {each["candidate_id"] for each in members if each["is_double"]} == {"0", "1", "2"}


def test_of_two_that_share_an_article_the_better_stays():
    best, rival, other = candidate(1), candidate(2, third_id="c1"), candidate(3, second_id="b2")
    assert without_rivals([best, rival, other], Members.of) == [best, other]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"size": 0}, "size"),
        ({"seed": 2**70}, "seed"),
        ({"stratify": ("outlet",)}, "year, month, confidence"),
        ({"stratify": ("year", "month")}, "only one"),
        ({"equal": True}, "strata"),
        ({"double_share": 20}, "such as 0.2"),
        ({"double_share": 0.2, "status": "approved"}, "blind"),
    ],
)
def test_a_bad_design_is_refused(options, cause):
    with pytest.raises(UsageError, match=cause):
        SampleDesign(**{"size": 5} | options)


def test_a_name_is_tidied_or_refused():
    assert sample_name(" Pilot-2 ") == "pilot-2"
    with pytest.raises(UsageError, match="cannot name"):
        sample_name("<b>")
