import polars as pl
from hypothesis import given
from hypothesis import strategies as st

from mvso_kg.methods.cluster_ids import inherit_ids


def inherit(old, new, taken=()):
    """`old` is {id: "members"} and `new` is ["members"], with a letter an ANP."""
    before = pl.DataFrame(
        [(anp, id) for id, anps in old.items() for anp in anps],
        schema={"anp": pl.String, "id": pl.String},
        orient="row",
    )
    after = pl.DataFrame(
        [(anp, f"#{n}") for n, anps in enumerate(new) for anp in anps],
        ["anp", "group"],
        orient="row",
    )
    found = inherit_ids(before, after, {*old, *taken}, "s")
    ids = dict(found.members.rows())
    return [ids[anps[0]] for anps in new], set(found.successions.rows())


def test_a_cluster_that_is_mostly_the_same_keeps_its_id():
    ids, successions = inherit({"X": "abc", "Y": "def"}, ["cdef", "abz"])
    assert (ids, successions) == (["Y", "X"], set())


def test_an_even_split_retires_the_cluster():
    (left, right), successions = inherit({"X": "abcd"}, ["ab", "cd"])
    assert successions == {("X", left), ("X", right)}


def test_a_smaller_cluster_merges_into_a_larger_one():
    assert inherit({"X": "abc", "Y": "d"}, ["abcd"]) == (["X"], {("Y", "X")})


def test_a_retired_id_is_not_given_again():
    [first], _ = inherit({}, ["ab"])
    assert inherit({}, ["ba"])[0] == [first]
    assert inherit({}, ["ab"], taken=[first])[0] != [first]


partitions = st.dictionaries(st.sampled_from("abcdefghij"), st.integers(0, 3), min_size=1).map(
    lambda places: ["".join(a for a in places if places[a] == n) for n in set(places.values())]
)


@given(partitions, partitions)
def test_ids_are_distinct_and_each_old_one_with_members_left_is_kept_or_succeeded(old, new):
    named = {f"old{n}": anps for n, anps in enumerate(old)}
    ids, successions = inherit(named, new)
    assert len(set(ids)) == len(new)
    for id, anps in named.items():
        outcomes = (id in ids) + any(id == retired for retired, _ in successions)
        assert outcomes == bool(set(anps) & set("".join(new)))
