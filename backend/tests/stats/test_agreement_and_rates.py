from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binomtest

from benchmarks.labels.coverage import measure_coverage
from promptgrove.stats.agreement import measure_agreement
from promptgrove.stats.corrected import corrected_rate
from promptgrove.stats.proportions import share

QUICK = settings(derandomize=True, deadline=None, max_examples=40)
CELLS = [(True, True), (True, False), (False, True), (False, False)]


def table(*counts):
    return [cell for cell, count in zip(CELLS, counts, strict=True) for _ in range(count)]


@pytest.mark.parametrize(("hits", "total"), [(0, 7), (17, 20), (20, 20)])
def test_a_share_has_wilsons_interval(hits, total):
    reference = binomtest(hits, total).proportion_ci(method="wilson")
    assert share(hits, total).interval == pytest.approx(tuple(reference))


@QUICK
@given(st.lists(st.sampled_from(CELLS), max_size=60))
def test_kappa_is_agreement_beyond_chance(pairs):
    found = measure_agreement(pairs)
    if len({verdict for pair in pairs for verdict in pair}) < 2:
        assert found.kappa is found.kappa_interval is None
        return
    observed = sum(a == b for a, b in pairs) / len(pairs)
    chance = sum(a == b for a, _ in pairs for _, b in pairs) / len(pairs) ** 2
    assert found.kappa == pytest.approx((observed - chance) / (1 - chance))
    low, high = found.kappa_interval
    assert -1 <= low <= found.kappa <= high <= 1 and low < high


def test_kappas_interval_holds_the_truth_for_a_few_dozen_lopsided_labels():
    rng, population = Random(0), table(76, 6, 4, 14)
    truth = measure_agreement(population).kappa
    intervals = [
        measure_agreement(rng.choices(population, k=40)).kappa_interval for _ in range(200)
    ]
    assert sum(low <= truth <= high for low, high in intervals) >= 0.92 * 200


@pytest.mark.parametrize("alike", [0, 0.7, 1])
def test_intervals_hold_where_outputs_share_an_input(alike):
    rng, population = Random(0), table(50, 10, 10, 30)
    truth, inputs = measure_agreement(population), [n // 6 for n in range(180)]

    def drawn():
        usual = rng.choices(population, k=30)
        return [usual[n] if rng.random() < alike else rng.choice(population) for n in inputs]

    found = [measure_agreement(drawn(), inputs) for _ in range(150)]
    for value, intervals in (
        (truth.kappa, [one.kappa_interval for one in found]),
        (truth.bad_caught.rate, [one.bad_caught.interval for one in found]),
    ):
        assert 0.9 <= sum(low <= value <= high for low, high in intervals) / 150 < 1


@pytest.mark.parametrize("counts", [(423, 75, 65, 431), (800, 20, 140, 40)])
def test_a_useful_judge_narrows_the_interval_and_it_still_covers(counts):
    found = measure_coverage(table(*counts), labels=100, draws=400)
    assert found.covered >= 0.93
    assert found.width < found.width_of_labels_alone


def test_a_judge_that_passes_everything_changes_nothing():
    found = corrected_rate({True: 1000}, table(30, 0, 20, 0))
    assert found.rate == 0.6
    assert found.interval == pytest.approx(found.labels_alone.interval)


@QUICK
@given(st.lists(st.tuples(st.booleans(), st.none() | st.booleans()), min_size=1), st.data())
def test_a_corrected_rate_lies_within_its_interval(outputs, data):
    labels = outputs[: data.draw(st.integers(1, len(outputs)))]
    found = corrected_rate(Counter(judged for _, judged in outputs), labels)
    assert 0 <= found.interval[0] <= found.rate <= found.interval[1] <= 1
    if labels == outputs:
        assert found.rate == pytest.approx(found.labels_alone.rate)
