"""Random sequences of the writing commands, against a model of what the user has supplied."""

import os
import shutil

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from support import add_edits, add_rows, contents, exported, table, write_source

import mvso_kg

SOURCE = {
    "en": ["happy_dog", "sad_dog", "old_dog", "old_house", "new_house", "blue_sky", "dark_sky", "cute_cat"],
    "es": ["perro_feliz", "perro_triste", "casa_vieja", "cielo_azul"],
}  # fmt: skip
ANPS = st.sampled_from([(code, key) for code, keys in SOURCE.items() for key in keys])
TEXTS = st.sampled_from(["one", "two"])
OTHERS = ANPS.map(":".join)
VALUES = {
    **dict.fromkeys(["rename", "relabel", "note"], TEXTS),
    **dict.fromkeys(["merge", "vouch", "reject"], OTHERS),
    "move": OTHERS | st.just("new"),
    "sense": st.sampled_from(["cat.n", "old.a"]),
    "sentiment": st.just("0.25"),
    "deprecate": st.just(""),
}
EDITS = st.sampled_from(sorted(VALUES)).flatmap(
    lambda action: st.tuples(ANPS, VALUES[action]).map(lambda pair: [action, *pair[0], pair[1]])
)
TABLES = {
    "counts": ("images", st.integers(1, 3)),
    "translations": ("english", TEXTS),
    "flags": ("flag", st.just("sensitive")),
}


def source_without(folder, *dropped):
    shutil.rmtree(folder, ignore_errors=True)
    scores = {
        code: {key: 0.5 for key in keys if key not in dropped} for code, keys in SOURCE.items()
    }
    return write_source(folder, {code: rows for code, rows in scores.items() if rows})


class Curator(RuleBasedStateMachine):
    def __init__(self, start, folder):
        super().__init__()
        self.folder = folder
        self.graph = mvso_kg.open(shutil.copytree(start, folder / "graph"))
        self.model = {
            "edits": [],
            "answers": set(),
            "photos": set(),
            "anps": set(),
            "lexicon": set(),
        }
        self.model |= {kind: {} for kind in TABLES}
        self.graph.export(folder / "older.ttl")

    def write(self, command):
        """Says whether it was carried out, having checked what holds for every command."""
        before = contents(self.graph.path)
        try:
            command()
        except mvso_kg.MvsoError:
            assert contents(self.graph.path) == before
            return False
        once = exported(self.graph)
        command()
        assert exported(self.graph) == once
        return True

    @rule(edit=EDITS)
    def edit(self, edit):
        before = self.graph.edits().height
        if self.write(lambda: add_edits(self.graph, edit)) and self.graph.edits().height > before:
            self.model["edits"].append(edit[0])

    @rule(edit=EDITS)
    def edit_and_undo(self, edit):
        before = exported(self.graph)
        if edit[0] not in self.model["edits"] and self.write(lambda: add_edits(self.graph, edit)):
            add_edits(self.graph, ["undo", *edit[1:3], edit[0]])
            assert exported(self.graph) == before

    @rule(kind=st.sampled_from(sorted(TABLES)), anp=ANPS, data=st.data())
    def add_a_table(self, kind, anp, data):
        column, values = TABLES[kind]
        value = data.draw(values)
        if self.write(
            lambda: add_rows(self.graph, kind, ["language", "key", column], [*anp, value])
        ):
            self.model[kind][".".join(anp)] = value

    @rule(anp=ANPS, kind=st.sampled_from(["votes", "ratings"]))
    def add_an_answer(self, anp, kind):
        rows = ["language", "key", "worker", "answer"], [*anp, "ann", 1]
        if self.write(lambda: add_rows(self.graph, kind, *rows)):
            self.model["answers"].add((kind, ".".join(anp)))

    @rule(number=st.integers(1, 3), anp=ANPS)
    def add_a_photo(self, number, anp):
        url = f"https://example.org/{number}.jpg"
        if self.write(lambda: add_rows(self.graph, "photos", ["url", "tags"], [url, anp[1]])):
            self.model["photos"].add(url)

    @rule(key=st.sampled_from(["alter_hund", "neues_haus"]))
    def add_an_anp(self, key):
        if self.write(lambda: add_rows(self.graph, "anps", ["language", "key"], ["de", key])):
            self.model["anps"].add(f"de.{key}")

    @rule()
    def add_a_word(self):
        rows = ["language", "form", "sense"], ["es", "cielo", "sea.n"]
        if self.write(lambda: add_rows(self.graph, "lexicon", *rows)):
            self.model["lexicon"].add("cielo")

    @rule(dropped=st.sampled_from([[], ["sad_dog"], SOURCE["es"]]), replace=st.booleans())
    def rebuild(self, dropped, replace):
        source = source_without(self.folder / "source", *dropped)
        self.write(lambda: mvso_kg.build(source, self.graph.path, replace=replace))

    @rule(is_older=st.booleans())
    def build_an_export(self, is_older):
        if not is_older:
            self.graph.export(self.folder / "older.ttl")
        self.write(lambda: mvso_kg.build(self.folder / "older.ttl", self.graph.path))

    @rule(method=st.sampled_from(["senses", "kmeans"]))
    def cluster(self, method):
        self.write(lambda: self.graph.cluster(method=method, hierarchy=True))

    @rule(method=st.sampled_from(["senses", "embedding", "translation"]))
    def match(self, method):
        self.write(lambda: self.graph.match(method))

    @rule(edit=EDITS, refits=st.booleans())
    def write_and_revert(self, edit, refits):
        before, revision = exported(self.graph), self.graph.log()["revision"][0]
        if refits:
            self.graph.cluster(method="ward", hierarchy=True)
        self.write(lambda: add_edits(self.graph, edit))
        self.graph.revert(revision)
        assert exported(self.graph) == before

    @invariant()
    def nothing_supplied_is_lost(self):
        graph, model = self.graph, self.model
        assert sorted(table(graph, "edits")["action"]) == sorted(model["edits"])
        for kind, (column, _) in TABLES.items():
            rows = table(graph, kind)
            rows = rows.filter(source="table") if kind == "counts" else rows
            assert dict(rows["anp", column].rows()) == model[kind]
        assert set(table(graph, "judgements")["kind", "anp"].rows()) == model["answers"]
        assert set(table(graph, "images")["url"]) == model["photos"]
        assert set(table(graph, "lexicon")["form"]) == model["lexicon"]
        assert model["anps"] <= set(table(graph, "anps")["id"])
        assert table(graph, "base.sentiments").filter(source="lexicon", value=0.5).height == 12


@pytest.mark.slow
def test_any_sequence_of_writes(tmp_path_factory):
    start = tmp_path_factory.mktemp("start")
    mvso_kg.build(source_without(start / "source"), start / "graph", encoder="fast")
    run_state_machine_as_test(
        lambda: Curator(start / "graph", tmp_path_factory.mktemp("sequence")),
        settings=settings(
            max_examples=int(os.environ.get("MVSO_KG_SEQUENCES", "4")),
            stateful_step_count=15,
            phases=[Phase.generate],
        ),
    )
