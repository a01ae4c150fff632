"""Folds are chosen by evidence: a leak is closed with no option, and an honest table left alone."""

import csv
import json
import random
import re

import pytest
import simulated
from support import CASES, SHARED, blobs, command, compared, needs_shared, read, table_file

import pyclf
from pyclf.workflow.doubts import open_question
from pyclf.workflow.job import Roles, plan_for_table
from pyclf.workflow.plan import plan_for


@pytest.mark.parametrize(
    "name, model, split, low, high",
    [
        ("group-leak", "knn", "grouped", 0.4, 0.6),
        ("group-leak", "tree", "grouped", 0.4, 0.6),
        ("duplicate-rows", "tree", "grouped", 0.4, 0.6),
        ("time-order", "knn", "time", 0.4, 0.65),
        ("unnamed-group", "knn", "grouped", 0.4, 0.6),
        ("shuffled-series", "tree", "time", 0.5, 0.65),
        ("one-repeat-id", "tree", "time", 0.35, 0.65),
        ("stacked-series", "tree", "time", 0.35, 0.65),
        ("compact-date", "tree", "time", 0.35, 0.65),
    ],
)
def test_a_leak_is_closed_and_the_shuffled_accuracy_shows_its_size(name, model, split, low, high):
    result = compared(CASES / f"{name}.csv", "--models", model)
    figures = result["models"][model]
    assert result["split"] == split and low < figures["accuracy"] < high
    plain = compared(CASES / f"{name}.csv", "--models", model, "--group", "none")
    assert plain["split"] == "stratified" and "shuffled_accuracy" not in plain["models"][model]
    assert (
        figures["shuffled_accuracy"]
        == plain["models"][model]["accuracy"]
        > figures["accuracy"] + 0.15
    )
    assert "the shuffled accuracy that on" in result["notes"][0]


@pytest.mark.parametrize(
    "name, model, right",
    [
        ("replicates", "tree", 0.877),
        ("classes-in-turn", "logistic", 1.0),
        ("sunk-baseline", "baseline", 0.5),
        ("sorted-grid", "logistic", 0.933),
        ("nitric-oxide", "logistic", 0.95),
        ("text-on-trial", "logistic", 1.0),
        ("measure-named-id", "logistic", 0.975),
        ("text-beside-date", "logistic", 1.0),
    ],
)
def test_an_honest_table_gets_its_due(name, model, right):
    result = compared(CASES / f"{name}.csv", "--models", model)
    assert abs(result["models"][model]["accuracy"] - right) < 0.03


@pytest.mark.parametrize("name", [*simulated.LEAKS, *simulated.INNOCENT])
def test_simulated_tables(name):
    make = {**simulated.LEAKS, **simulated.INNOCENT}[name]
    found = [simulated.finds_leak(make(random.Random(seed))) for seed in range(6)]
    assert sum(found) >= 5 if name in simulated.LEAKS else not any(found)


@pytest.mark.parametrize(
    "name", ["wisconsin", "iris", "penguins", "wine", "breast_cancer", "digits"]
)
def test_the_bundled_sets_raise_no_alarm(name):
    plan = plan_for(*pyclf.load_dataset(name).split_target())
    assert (plan.split, plan.notes, plan.second) == ("stratified", [], None)


@needs_shared
def test_the_copies_among_the_red_wines_stay_together():
    result = compared(SHARED / "real/winequality-red.csv", "--models", "tree")
    assert abs(result["models"]["tree"]["accuracy"] - 0.51) < 0.03
    assert "240 rows" in result["notes"][0]


def test_a_date_that_is_a_true_cause_makes_no_blocks():
    assert compared(CASES / "dates.csv", "--models", "bayes")["split"] == "stratified"


@pytest.mark.parametrize(
    "name, column, split",
    [("unnamed-group", "patient", "grouped"), ("shuffled-series", "date", "time")],
)
def test_a_column_that_is_dropped_still_shapes_the_folds(name, column, split):
    assert compared(CASES / f"{name}.csv", "--models", "bayes", "--drop", column)["split"] == split


@pytest.mark.parametrize("change", [random.Random(0).shuffle, list.reverse, list.pop])
def test_rows_keep_their_dropped_cells_when_the_list_of_them_is_changed(change):
    table = pyclf.read_csv(CASES / "group-leak.csv")
    change(table.rows)
    plan = plan_for(*table.split_target(drop=["patient_id"]))
    patients = table.column("patient_id")
    assert plan.split == "grouped"
    assert not any({patients[i] for i in a} & {patients[i] for i in b} for a, b in plan.folds)


def test_a_row_that_has_lost_its_dropped_cells_is_refused():
    X, y = pyclf.read_csv(CASES / "group-leak.csv").split_target(drop=["patient_id"])
    X.rows[0][0] = 60.0
    assert pyclf.compare(X, y, models=["baseline"]).split == "grouped"
    X.rows[0] = list(X.rows[0])
    with pytest.raises(pyclf.PyclfError, match="Row 1 .* 'patient_id' is lost"):
        pyclf.compare(X, y)
    assert pyclf.compare(X, y, models=["baseline"], group="none").split == "stratified"


def test_the_rows_of_another_file_are_not_taken_for_this_ones():
    X, y = pyclf.read_csv(CASES / "group-leak.csv").split_target(drop=["patient_id"])
    other = (CASES / "group-leak.csv").read_text().replace("P0", "Q0")
    X.rows[5] = read(other).split_target(drop=["patient_id"])[0].rows[5]
    with pytest.raises(pyclf.PyclfError, match="Row 6 "):
        pyclf.compare(X, y)


def test_a_replaced_row_does_no_harm_if_nothing_that_was_left_out_links_rows():
    rows = [[f"r{i}", *x, c] for i, (x, c) in enumerate(zip(*blobs(40)))]
    X, y = read("ref,a,b,k\n" + "\n".join(",".join(map(str, r)) for r in rows)).split_target()
    before = pyclf.compare(X, y, models=["tree"])
    X.rows[0] = list(X.rows[0])
    assert pyclf.compare(X, y, models=["tree"]) == before


def test_a_dropped_column_of_dates_is_read_as_it_would_be_as_a_feature():
    table = pyclf.read_csv(CASES / "year-first.csv")
    [name] = [name for name, kind in zip(table.columns, table.kinds) if kind == "date"]
    dropped = pyclf.read_csv(CASES / "year-first.csv", kinds={name: "id"})
    kept, left_out = (plan_for(*t.split_target(), time=name) for t in (table, dropped))
    assert name not in left_out.X.columns and kept.folds == left_out.folds


@pytest.mark.parametrize("name, visits", [("case_id", 5), ("patient", 5), ("Subject", 20)])
def test_a_name_that_is_itself_the_only_leak(name, visits, tmp_path):
    draw = random.Random(0)
    coins = [draw.choice("pq") for _ in range(30)]
    rows = [[f"n{k}", draw.random(), coins[k]] for k in range(30) for _ in range(visits)]
    path = table_file(tmp_path, f"{name},noise,k", draw.sample(rows, len(rows)))
    plan = plan_for(*pyclf.read_csv(path).split_target())
    assert (plan.group, plan.X.columns) == (name, ["noise"])


def test_a_measurement_may_stand_for_the_patient():
    X, y = pyclf.read_csv(CASES / "unnamed-group.csv").split_target()
    names = X.columns[2:]
    order = random.Random(0).sample(range(len(y)), len(y))
    plan = plan_for(pyclf.Table(names, X.select(names).take(order).rows), [y[i] for i in order])
    assert plan.split == "grouped"


def test_equal_rows_stay_together_whatever_their_labels():
    X, y = blobs(60)
    plan = plan_for(pyclf.Table(["a", "b"], X + X), y + [1 - c for c in y])
    assert all((i in test) == (60 + i in test) for _, test in plan.folds for i in range(60))


def test_folds_that_are_called_stratified_are_those_of_group_none():
    X, y = pyclf.load_dataset("wisconsin").split_target()  # it has copies, which do not matter
    assert plan_for(X, y).folds == plan_for(X, y, group="none").folds


def weighings(subjects, days):
    """Each animal is weighed on each day. Its diet is a coin toss, and its weights are noise."""
    draw = random.Random(0)
    diets = [draw.choice("pq") for _ in range(subjects)]
    return [[k + 1, day, draw.random(), diets[k]] for k in range(subjects) for day in range(days)]


def test_a_subject_shows_in_the_shape_of_the_table_and_is_no_feature(tmp_path):
    path = table_file(tmp_path, "c,t,w,diet", random.Random(0).sample(weighings(40, 12), 450))
    result = compared(path, "--models", "tree")
    assert (
        result["models"]["tree"]["accuracy"] < 0.6 < result["models"]["tree"]["shuffled_accuracy"]
    )
    assert list(result["columns_left_out"]) == ["c"]
    assert command("train", path, "--model", "tree", "-o", tmp_path / "m.json")[0] == 0
    assert pyclf.load(tmp_path / "m.json").feature_names_in_ == ["t", "w"]


def test_lopsided_folds_are_not_used_and_the_output_says_so(tmp_path):
    rows = weighings(12, 20) + [[13, day, 0.5 + day, "p"] for day in range(20, 320)]
    path = table_file(tmp_path, "c,t,w,diet", rows)
    result = compared(path, "--models", "tree")
    assert result["split"] == "stratified" and "too uneven" in result["notes"][0]
    assert compared(path, "--models", "tree", "--group", "c")["split"] == "grouped"


def test_causes_are_combined_only_if_the_user_names_them():
    def title(*options):
        data = CASES / "unnamed-group.csv"
        return command("compare", data, "--models", "bayes", *options)[1].splitlines()[0]

    assert title().endswith("folds grouped by patient")
    both = title("--group", "patient", "--time", "visit_date")
    assert both.endswith("blocks of time, by visit_date, grouped by patient")


def test_the_order_of_the_file_gives_a_second_figure_and_never_the_first(tmp_path):
    data = CASES / "time-order.csv"
    path = table_file(tmp_path, "a,b,c,k", [row[1:] for row in pyclf.read_csv(data)])
    usual, blocks = (compared(path, "--models", "knn", *o) for o in ([], ["--time", "order"]))
    assert (usual["split"], blocks["split"]) == ("stratified", "order")
    assert usual["models"]["knn"]["blocked_accuracy"] == blocks["models"]["knn"]["accuracy"] < 0.7
    assert usual["models"]["knn"]["accuracy"] == blocks["models"]["knn"]["shuffled_accuracy"] > 0.85
    trained = command("train", path, "--model", "knn", "-o", tmp_path / "m.json")[2]
    assert f"Accuracy in blocks: {blocks['models']['knn']['accuracy']:.3f}" in trained
    path = table_file(tmp_path, "order,b,c,k", [row[1:] for row in pyclf.read_csv(data)])
    assert compared(path, "--models", "knn", "--time", "order")["split"] == "time"


def test_a_measurement_under_the_name_no_stays_a_feature_in_a_short_table_too():
    X, _ = pyclf.read_csv(CASES / "nitric-oxide.csv").split_target()
    lines = (CASES / "nitric-oxide.csv").read_text().splitlines()
    assert read("\n".join(lines[:61])).split_target()[0].columns == X.columns


@pytest.mark.parametrize(
    "name, column, cautious, other",
    [("many-rows-an-id", "device_id", 0.62, 0.9), ("key-as-group", "diagnosis_id", 0.42, 0.96)],
)
def test_a_column_that_can_mean_two_things(name, column, cautious, other, tmp_path):
    data, model = CASES / f"{name}.csv", tmp_path / "m.json"
    result = compared(data, "--models", "logistic")
    figures = [result["models"]["logistic"][key] for key in ("accuracy", "shuffled_accuracy")]
    assert figures == pytest.approx([cautious, other], abs=0.03)
    assert "two things" in result["notes"][1]
    code, _, asked = command("train", data, "--model", "tree", "-o", model)
    assert code == 2 and f"--group {column}" in asked and f"--category {column}" in asked
    assert not model.exists()
    for option, figure in zip(("--group", "--category"), figures):
        code, _, said = command("train", data, "--model", "logistic", option, column, "-o", model)
        assert code == 0 and f"Held-out accuracy: {figure:.3f}" in said
    assert command("report", data, "--models", "logistic", "-o", tmp_path / "r.html")[0] == 0
    assert "two things" in (tmp_path / "r.html").read_text(encoding="utf-8")


def public_tables():
    if not SHARED.is_dir():
        return []
    with open(SHARED / "tables/index.csv", newline="") as file:
        return [tuple(row.values()) for row in csv.DictReader(file)]


@needs_shared
def test_public_tables_are_grouped_by_their_subject_and_by_nothing_else():
    for name, target, subject in public_tables():
        plan = plan_for_table(pyclf.read_csv(SHARED / "tables" / name), Roles(target))
        wanted = ("grouped", subject) if subject else ("stratified", None)
        assert (plan.split, plan.group) == wanted and not open_question(plan), name


@needs_shared
@pytest.mark.parametrize("target, least", [("Species", 0.98), ("Sex", 0.89)])
def test_the_raw_penguins(target, least, tmp_path):
    data = [SHARED / "real/penguins_raw.csv", "--target", target]
    assert compared(*data, "--models", "logistic")["models"]["logistic"]["accuracy"] > least
    assert command("train", *data, "--model", "logistic", "-o", tmp_path / "m.json")[0] == 0


def test_codes_such_as_207a_are_no_measurement_if_they_name_the_subject(tmp_path):
    rows = [[f"{row[0]}{'a' * (row[0] > 28)}", *row[1:]] for row in weighings(30, 4)]
    named = table_file(tmp_path, "subject,t,w,k", rows)
    assert "grouped by subject" in command("compare", named, "--models", "bayes")[1]
    other = table_file(tmp_path, "c,t,w,k", rows)
    assert "is not a number" in command("compare", other, "--models", "bayes")[2]
    assert "grouped by c" in command("compare", other, "--models", "bayes", "--group", "c")[1]


def test_what_the_user_says_is_obeyed(tmp_path):
    X, y = blobs(60)
    rows = [
        [i % 5, i % 20, min(i, 57), i * 7 % 60 + 0.5, *x, c] for i, (x, c) in enumerate(zip(X, y))
    ]
    path = table_file(tmp_path, "store_number,ward,visit_id,t,a,b,k", rows)

    def outcome(*options):
        command("train", path, "--model", "tree", "-o", tmp_path / "m.json", *options)
        title = command("compare", path, "--models", "bayes", *options)[1].splitlines()[0]
        return title.split(" folds")[1].strip(), pyclf.load(tmp_path / "m.json").feature_names_in_[
            1:3
        ]

    assert outcome() == ("grouped by visit_id", ["ward", "t"])
    assert outcome("--keep", "visit_id") == ("grouped by visit_id", ["ward", "visit_id"])
    assert outcome("--number", "visit_id") == ("", ["ward", "visit_id"])
    assert outcome("--category", "visit_id") == ("", ["ward", "visit_id"])
    assert outcome("--group", "none") == ("", ["ward", "t"])
    assert outcome("--group", "ward") == ("grouped by ward", ["t", "a"])
    assert outcome("--time", "t") == ("that are blocks of time, by t", ["ward", "t"])
    assert "cannot be the time" in command("compare", path, "--time", "k")[2]
    assert "no dates or numbers" in command("compare", "penguins", "--time", "island")[2]


def test_train_leaves_the_group_out_and_describe_says_so(tmp_path):
    data = CASES / "unnamed-group.csv"
    assert command("train", data, "--model", "tree", "-o", tmp_path / "m.json")[0] == 0
    assert "patient" not in pyclf.load(tmp_path / "m.json").feature_names_in_
    assert "group" in json.loads(command("describe", data, "--json")[1])["left_out"]["patient"]


def test_free_text_that_does_not_help_is_left_out(tmp_path):
    (X, y), draw = blobs(200), random.Random(0)
    rows = [[" ".join(f"w{draw.randrange(50)}" for _ in range(5)), *x, c] for x, c in zip(X, y)]
    path = table_file(tmp_path, "remark,a,b,k", rows)
    assert (
        "does not clearly help" in command("train", path, "--model", "lda", "-o", tmp_path / "m")[2]
    )
    assert pyclf.load(tmp_path / "m").feature_names_in_ == ["a", "b"]


@pytest.mark.parametrize(
    "name, columns",
    [
        ("target-leak", ["passed_code"]),
        ("masked-leak", ["account"]),
        ("joint-leak", ["jammed", "overheated", "snapped"]),
    ],
)
def test_columns_that_give_the_answer_away_are_named(name, columns, tmp_path):
    path = CASES / f"{name}.csv"
    trained = command("train", path, "--model", "knn", "-o", tmp_path / "m.json")[2]
    for text in (compared(path, "--models", "knn")["notes"][0], trained.splitlines()[-2]):
        assert [c for c in pyclf.read_csv(path).columns if repr(c) in text] == columns


@pytest.mark.parametrize(
    "tell",
    [
        lambda c, i: c,
        lambda c, i: "xy"[c],
        lambda c, i: c * (9.5 + i),
        lambda c, i: i + 0.5 if c else "",
    ],
)
def test_a_give_away_in_any_form(tell, tmp_path):
    rows = [[*x, tell(c, i), "pq"[c]] for i, (x, c) in enumerate(zip(*blobs(80)))]
    notes = compared(table_file(tmp_path, "a,b,after,k", rows), "--models", "tree")["notes"]
    assert any("'after' alone" in note for note in notes)


def test_noise_is_never_said_to_rank_well():
    for seed in range(20):
        draw = random.Random(seed)
        X, y = [[draw.random() for _ in range(3)] for _ in range(120)], [1] * 6 + [0] * 114
        notes = pyclf.compare(X, y, models=["logistic", "knn", "bayes", "lda"]).notes
        assert "useful" not in " ".join(notes)


def test_names_do_not_pass_for_helpful_words(tmp_path):
    data, model = CASES / "names-as-words.csv", tmp_path / "m.json"
    said = command("train", data, "--model", "logistic", "-o", model)[2]
    assert float(re.search(r"Held-out accuracy: (\S+)", said)[1]) < 0.57
    assert "lindorzo" not in model.read_text().lower()


@pytest.mark.parametrize("third_class", [False, True])
def test_a_column_that_tells_the_class_by_being_filled_in_is_named(third_class, tmp_path):
    table = pyclf.read_csv(CASES / "filled-after.csv")
    rows = [["" if cell is None else cell for cell in row] for row in table]
    for row in rows[::2] if third_class else []:
        row[-1] = row[-1].replace("stayed", "paused")
    notes = compared(table_file(tmp_path, ",".join(table.columns), rows), "--models", "tree")[
        "notes"
    ]
    assert "Whether 'exit_reason' is filled in" in notes[0] and "'left'" in notes[0]


def test_json_lists_the_columns_that_were_left_out():
    result = compared(CASES / "unnamed-group.csv", "--models", "bayes", "--drop", "sex")
    assert sorted(result["columns_left_out"]) == ["patient", "sex"]


def test_a_table_that_no_model_can_take_gets_one_message(tmp_path):
    rows = [[" ".join("+-*/"[(i >> k) % 4] for k in range(6)), i % 2] for i in range(40)]
    code, _, said = command("compare", table_file(tmp_path, "signs,k", rows), "--target", "k")
    assert code == 2 and "no words" in said
