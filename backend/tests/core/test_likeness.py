import random

import pytest

from promptgrove.core.text.likeness import TextIndex, similarities

WORDS = ["refund", "parcel", "Zahlung", "配送状況の確認", "invoice", "late", "карта", "x"]


@pytest.mark.parametrize("seed", range(20))
def test_the_index_ranks_texts_as_their_cosines_do(seed):
    rng = random.Random(seed)
    texts = [" ".join(rng.choices(WORDS, k=rng.randint(2, 6))) for _ in range(30)]
    cosines, index = similarities(texts), TextIndex(texts)
    for own, text in zip(cosines, texts, strict=True):
        found = own[index.closest(text.upper(), 5)]
        assert found == pytest.approx(sorted(own, reverse=True)[:5], abs=1e-5)


@pytest.mark.parametrize("text", ["", "?", "nothing in common", "\ud800"])
def test_a_text_that_is_like_none_gets_the_first_ones(text):
    assert TextIndex(["a", "refund", "parcel"]).closest(text, 2) == [0, 1]
