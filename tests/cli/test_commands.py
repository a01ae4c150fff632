"""The commands, as a user meets them."""

import csv
import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from io import BytesIO, StringIO, TextIOWrapper
from itertools import count
from pathlib import Path

import pytest
from support import MESSAGE_LABELS, MESSAGES, ROOT, SHARED, USUAL, needs_shared, python

import pyclf
from pyclf import PyclfError
from pyclf.cli import terminal
from pyclf.cli.main import main

TRAIN = "id,mass,colour,kind\n" + "".join(
    f"{i},{i % 2 * 5 + i % 3}.5,{'red' if i % 2 else 'blue'},{'oak' if i % 2 else '=elm'}\n"
    for i in range(1, 13)
)
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Run a command in a folder that holds train.csv and a model of it."""

    def run(command, code=0, **files):
        for name, content in files.items():
            Path(f"{name}.csv").write_bytes(content.encode())
        assert main(command.split()) == code, capsys.readouterr().err
        return capsys.readouterr()

    monkeypatch.chdir(tmp_path)
    run("train train.csv --model bayes -o m.json", train=TRAIN)
    return run


def predictions(result):
    return json.loads(result.out)["predictions"]


def test_describe_shows_kinds_gaps_classes_and_guesses(run):
    facts = json.loads(run("describe penguins --json").out)
    assert facts["rows"] == 344
    assert {"name": "sex", "kind": "category", "missing": 11}.items() <= facts["columns"][6].items()
    text = run("describe train.csv").out
    assert all(
        part in text for part in ("0.5 to 7.5", "50.0%", "--keep", "Separator: comma", "header")
    )


def test_compare_is_the_same_for_any_hash_seed_and_any_number_of_jobs():
    outputs = {
        python(
            "-m",
            "pyclf",
            "compare",
            "weather",
            "--json",
            "--jobs",
            jobs,
            env={"PYTHONHASHSEED": jobs},
        ).stdout
        for jobs in "12"
    }
    [result] = map(json.loads, outputs)
    assert result["rows"] == 14 and list(result["models"]) == USUAL
    assert list(result["models"]["knn"]) == [
        "accuracy",
        "spread",
        "macro_f1",
        "balanced_accuracy",
        "auc",
    ]


def test_compare_says_which_models_do_not_suit_text(run):
    lines = "".join(
        f"{label}\t{text} {i}\n" for i in (1, 2) for text, label in zip(MESSAGES, MESSAGE_LABELS)
    )
    result = json.loads(run("compare sms.csv --target 1 --json", sms=lines).out)
    assert (list(result["models"]), list(result["left_out"])) == (
        ["baseline", "logistic", "bayes", "tree", "forest"],
        ["knn", "svm", "lda", "boosting"],
    )
    run("train sms.csv --target 1 --model bayes -o m.json")
    assert predictions(
        run("predict m.json new.csv --json", new='win, win a prize\n"see" you, at home\n')
    ) == ["spam", "ham"]


def test_predict_matches_by_name_and_keeps_every_row(run):
    result = run(
        "predict m.json new.csv", new="COLOUR;junk;mass\nRed;3.O;6,5\n;@x;NA\nblue;-1,5;1\n"
    )
    assert list(csv.reader(StringIO(result.out))) == [
        ["COLOUR", "junk", "mass", "prediction"],
        ["Red", "3.O", "6,5", "oak"],
        ["", "'@x", "NA", "'=elm"],
        ["blue", "-1,5", "1", "'=elm"],
    ]
    assert result.err == ""


def test_predict_scores_a_file_that_has_the_target(run):
    new = "mass,colour,kind\n6,red,OAK\n1,blue,ash\n1,blue,\n"
    assert (
        "(1 of 2 rows). The baseline, which always says 'oak', gets 0.500. The model does not know"
        in run("predict m.json new.csv", new=new).err
    )
    note = run("predict m.json new.csv", new="mass,colour,kind\n6,red,oak.\n").err
    assert "share nothing" in note and "Accuracy" not in note


def test_a_model_of_a_file_with_no_header_takes_rows_with_or_without_the_target(run):
    run(
        "train bare.csv --target 1 --model tree -o m.json",
        bare="2,1.5,9\n4,7.5,9\n2,2.5,9\n4,8.5,9\n",
    )
    assert predictions(run("predict m.json new.csv --json", new="8,9\n1,9\n")) == [4, 2]
    assert "1.000" in run("predict m.json new.csv", new="4.0,8,9\n").err


def test_predict_reads_a_file_the_way_that_training_did(run):
    pay = "pay;firm;k\n20.500 $;Total;no\n25.250 $;BP;no\n"
    pay += "60.500 $;BP;yes\n-9;Total;yes\n70.000 $;BP;yes\n"
    run("train pay.csv --decimal , --unit $ --missing -9 --model tree -o m.json", pay=pay)
    result = run(
        "predict m.json new.csv --json", new="firm;pay\nBP;65.250 $\nEsso;-9\nTotal;21.000\n"
    )
    assert predictions(result) == ["yes", "yes", "no"]
    assert "1 row(s) have a 'firm' that training never saw: 'Esso'" in result.err


def test_a_text_model_takes_bare_messages(run):
    lines = "".join(f'"{text}",{label}\n' for text, label in zip(MESSAGES, MESSAGE_LABELS))
    run("train sms.csv --model bayes -o m.json", sms="message,label\n" + lines)
    for new in ("win a prize\n", "message\nwin, win a prize\n"):
        assert predictions(run("predict m.json new.csv --json", new=new)) == ["spam"]


def test_explain_set_export_and_report(run):
    run("train train.csv --model knn --set n_neighbors=3 --set weights=distance -o m.json")
    assert run("explain m.json train.csv --row 3").out.endswith("Prediction: oak\n")
    assert json.loads(run("explain m.json train.csv --row 2 --json").out)["label"] == "=elm"
    run("export m.json -o m.py")
    assert (
        python("-c", "import m; print(m.K, m.predict({'mass': 6, 'colour': 'red'}))").stdout
        == "3 oak\n"
    )
    run("report train.csv -o r.html")
    assert Path("r.html").read_text(encoding="utf-8").count("Prediction:") == 1


@pytest.mark.parametrize(
    "command, message",
    [
        ("", "COMMAND"),
        ("compair iris", "Did you mean 'compare'"),
        ("compare pengiuns", "Did you mean 'penguins'"),
        ("compare absent.csv", "Cannot read absent.csv"),
        ("compare .", "Cannot read ."),
        ("compare iris --target specie", "Did you mean 'species'"),
        ("compare iris --target 1", "measurement"),
        ("compare iris --jobs 0", "--jobs"),
        ("compare iris --encoding klingon", "no text encoding"),
        ("compare one.csv --target k", "only one class"),
        ("train iris --model logstic -o x", "Did you mean 'logistic'"),
        ("train iris --model knn --set neighbors=3 -o x", "Did you mean 'n_neighbors'"),
        ("train iris --model knn --set n_neighbors -o x", "SETTING=VALUE"),
        ("train iris --model knn --set steps=3 -o x", "steps"),
        ("train iris --model svm --set C=-1 -o x", "above 0"),
        ("train iris --model knn -o nowhere/x", "folder that exists"),
        ("train train.csv --model knn -o ./train.csv", "is an input"),
        ("report train.csv -o train.csv", "is an input"),
        ("export m.json -o m.json", "is an input"),
        ("predict m.json train.csv -o m.json", "is an input"),
        ("predict train.csv m.json", "not a model file"),
        ("predict m.json one.csv", "'colour'"),
        ("predict m.json bad.csv", "'heavy' at line 2, column 'mass'"),
        ("predict m.json bare.csv", "no header"),
        ("explain m.json train.csv --row 13", "from 1 to 12"),
    ],
)
def test_a_mistake_exits_2_with_one_message_and_loses_nothing(run, command, message):
    model = Path("m.json").read_bytes()
    files = {
        "one": "mass,k\n1,a\n2,a\n",
        "bad": "mass,colour\nheavy,red\n",
        "bare": "1.5,red\n2.5,red\n",
    }
    result = run(command, 2, **files)
    [line] = [line for line in result.err.splitlines() if not line.startswith("note:")]
    assert message in line and result.out == ""
    assert (Path("m.json").read_bytes(), Path("train.csv").read_text()) == (model, TRAIN)


def test_data_can_come_from_standard_input():
    assert (
        json.loads(python("-m", "pyclf", "describe", "-", "--json", input=TRAIN).stdout)["rows"]
        == 12
    )


def start(*arguments, **options):
    command = [sys.executable, "-m", "pyclf", *arguments]
    return subprocess.Popen(command, env={**os.environ, "PYTHONPATH": str(ROOT)}, **options)


@posix
def test_a_closed_pipe_leaves_no_traceback():
    process = start("describe", "penguins", stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == (b"", 141)


def interrupted(jobs, interrupt):
    """The exit code, and all that a terminal shows, when `compare` is cut short in its work."""
    ours, theirs = os.openpty()
    process = start(
        *("compare", "wisconsin", "--jobs", jobs),
        stdout=subprocess.PIPE,
        stderr=theirs,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(theirs)
    seen = b""
    try:
        while b"/45 logistic" not in seen:
            seen += os.read(ours, 4096)
        interrupt(process.pid)
        process.communicate(timeout=60)  # the pipe stays open while any worker is left
        with suppress(OSError):  # how Linux ends a terminal's output
            while more := os.read(ours, 4096):
                seen += more
    finally:
        os.close(ours)
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    return process.returncode, seen.decode()


@posix
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_terminal_gets_a_progress_bar_and_a_clean_ctrl_c(jobs):
    code, seen = interrupted(jobs, lambda pid: os.killpg(pid, signal.SIGINT))
    assert code == 130 and "[## " in seen and "stopped" in seen and "Traceback" not in seen


def kill_newest_worker(session):
    started = []
    for path in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):  # some other process has just ended
            if os.getsid(int(path.name)) == session:
                ticks = (path / "stat").read_text().rpartition(")")[2].split()[19]
                started.append((int(ticks), int(path.name)))
    os.kill(max(started)[1], signal.SIGKILL)


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
def test_a_worker_that_the_system_kills_gets_a_message():
    code, seen = interrupted("2", kill_newest_worker)
    assert code == 2 and "Lower --jobs" in seen and "Traceback" not in seen


@needs_shared
def test_a_model_of_one_real_file_predicts_another(run):
    real = SHARED / "real"
    run(
        "train a.csv --model bayes -o m.json",
        a="".join((real / "adult.csv").read_text().splitlines(True)[:2000]),
    )
    result = run("predict m.json b.csv --json", b=(real / "adult-test-head.csv").read_text())
    assert len(predictions(result)) == 200 and "share nothing" in result.err


def test_a_read_only_file_is_not_replaced(run):
    Path("kept.csv").write_text("mine")
    Path("kept.csv").chmod(0o444)
    assert "read-only" in run("predict m.json train.csv -o kept.csv", 2).err
    with pytest.raises(PyclfError, match="read-only"):
        pyclf.save(pyclf.load("m.json"), "kept.csv")
    assert Path("kept.csv").read_text() == "mine"


@posix
@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1"])
def test_a_log_that_is_the_output_stream_is_added_to(run, name):
    Path("log").write_text("earlier\n")
    with open("log", "a") as log:
        assert start("predict", "m.json", "train.csv", "-o", name, stdout=log).wait() == 0
    assert Path("log").read_text().startswith("earlier\nid,mass")


@posix
@pytest.mark.parametrize(
    "closed, arguments, code",
    [
        (0, "describe -", 2),
        (1, "describe iris", 1),
        (1, "predict m.json train.csv", 1),
        (1, "export m.json -o m.py", 0),
        (2, "compare nothing", 2),
    ],
)
def test_a_closed_stream_leaves_no_traceback(run, closed, arguments, code):
    process = start(
        *arguments.split(),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: os.close(closed),
    )
    out, err = process.communicate()
    assert (process.returncode, out) == (code, b"") and b"Traceback" not in err


def test_a_line_break_in_a_cell_gains_no_return_where_lines_end_in_one(run, monkeypatch):
    Path("new.csv").write_bytes(b'mass,colour,note\n1,red,"a\r\nb"\n')
    monkeypatch.setattr(sys, "stdout", TextIOWrapper(BytesIO(), newline="\r\n"))  # as on Windows
    assert main(["predict", "m.json", "new.csv"]) == 0
    assert b'"a\r\nb"' in sys.stdout.buffer.getvalue()


def test_no_escape_character_reaches_a_terminal_by_a_warning_or_a_repr():
    assert "\x1b" not in repr(pyclf.Table(["\x1b[2J"], [[1]]))
    with pytest.warns(pyclf.PyclfWarning) as caught:
        pyclf.precision_score(["\x1b[2J", "b"], ["b", "b"], average="macro")
    assert "\\x1b" in str(caught[0].message) and "\x1b" not in str(caught[0].message)


@pytest.mark.parametrize("name", ["forest", "boosting", "network", "svm"])
def test_a_long_fit_moves_the_bar(run, name, monkeypatch):
    drawn = []
    monkeypatch.setattr(terminal, "draw_status_line", drawn.append)
    monkeypatch.setattr(terminal, "monotonic", count().__next__)
    run(f"train train.csv --model {name} -o m.json")
    lengths = [text.count("#") for text in drawn if text.endswith("training")]
    assert lengths == sorted(lengths) and len(set(lengths)) > 4


def test_layers_can_be_set_and_other_models_asked_for(run):
    run("train train.csv --model network --set hidden_layer_sizes=4x3 -o m.json")
    assert pyclf.load("m.json")[-1].hidden_layer_sizes == (4, 3)
    result = json.loads(run("compare train.csv --models perceptron,qda --json").out)
    assert list(result["models"]) == ["baseline", "perceptron", "qda"]
