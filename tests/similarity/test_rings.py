from judge.similarity import Pair, rings_of


def test_close_copies_stand_out_from_the_chance_likenesses_that_join_them():
    copies = [Pair(first=0, second=other, score=1.0) for other in (1, 2)]
    [ring] = rings_of(
        [Pair(first=2, second=3, score=0.6), *copies, Pair(first=3, second=4, score=0.97)]
    )
    assert (ring.members, ring.core.members) == ([0, 1, 2, 3, 4], [0, 1, 2])
