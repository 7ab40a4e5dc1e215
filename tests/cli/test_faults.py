"""A mistake or a fault ends in one line and an exit code, and loses nothing."""

import errno
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.ranking.corpora import SHAPES, build
from versarank import store
from versarank.cli import output

posix = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals or devices")
PAPERS = "id,year,authors,references\nP1,2000,Zoë Example,\nP2,2001,Bo Madeup,P1\n"


def start(*words, prelude="", **pipes):
    code = f"import sys; {prelude}\nfrom versarank.cli import main; sys.exit(main())"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **pipes}
    return subprocess.Popen([sys.executable, "-c", code, *words], **pipes)


@pytest.mark.parametrize(
    ("words", "code", "message"),
    [
        ("rnak sample", 2, "No such command"),
        ("rank", 2, "SOURCE"),
        ("rank sample --tpo 3", 2, "--tpo"),
        ("rank sample --top many", 2, "--top"),
        ("rank sample --top -1", 2, "negative"),
        ("rank sample --top 3 --all", 2, "not both"),
        ("rank sample --years 2004-1995", 2, "ends before"),
        ("rank sample --method magic", 2, "one of multilayer"),
        ("rank sample --damping 0", 2, "damping"),
        ("rank sample --format xlsx", 2, "--output"),
        ("rank sample --format csv --output out.xlsx", 2, "does not fit"),
        ("rank sample --output out.pdf", 2, "--format"),
        ("rank sample --output missing/out.csv", 2, "no folder"),
        ("rank sample --format csv --output .", 2, "not a file"),
        ("rank nowhere", 1, "versarank list"),
        ("rank ~nobody-here/x --output ~nobody-here/x.csv", 2, "no folder"),
        ("rank \udcff", 1, "versarank list"),
        ("explain sample Qqq\udcff", 1, "No author"),
        ("explain sample Small", 1, "Give an id"),
        ("compare sample", 2, "whom to compare"),
        ("compare sample --from missing.txt", 1, "missing.txt"),
        ("jump sample NL then now", 2, "1995-2004"),
        ("jump sample NL 2000 2010 --method sara", 2, "not a sum over works"),
        ("validate sample --band many", 2, "18-22"),
        ("evolution sample --width 0", 2, "width"),
        ("import missing.csv --name mine", 1, "missing.csv"),
        ("import . --name sample", 1, "built-in"),
        ("fetch --name mine", 2, "which works"),
        ("synth --like aps", 2, "--tables"),
        ("synth --like aps --scale -1 --name mine", 1, "scale"),
        ("remove sample", 1, "built in"),
        ("remove nowhere", 1, "nowhere"),
        ("merge sample A1", 2, "--into"),
        ("merge sample --list --suggest", 2, "one of"),
        ("unmerge sample A5087878724", 1, "not part of a merge"),
    ],
    ids=ascii,
)
def test_a_mistake_is_one_line(words, code, message, run):
    result = run(*words.split(), code=code)
    (line,) = [line for line in result.err.splitlines() if not line.endswith("…")]
    assert line.startswith("Error: ") and message in line and not result.out


@pytest.mark.parametrize(
    "words",
    [
        "rank data/papers.csv --output data/papers.csv",
        "rank data --output data/../data/papers.csv",
        "compare sample --from data/papers.csv --output data/papers.csv",
        "merge sample --aliases data/papers.csv --output data/papers.csv",
    ],
)
def test_output_never_replaces_an_input(words, run):
    Path("data").mkdir()
    Path("data/papers.csv").write_text(PAPERS, "utf-8")
    assert "read by this command" in run(*words.split(), code=2).err
    assert Path("data/papers.csv").read_text("utf-8") == PAPERS


def test_output_never_replaces_a_stored_data_set(run, home):
    store.save(build(SHAPES["ordinary"]), "made")
    manifest = next(home.rglob("made/*.json"))
    assert "stored data set" in run("rank", "made", "--output", manifest, code=2).err


@pytest.mark.parametrize(
    ("fault", "code", "line"),
    [
        (OSError(errno.ENOSPC, "No space left on device"), 1, "Error: No space left on device.\n"),
        (KeyboardInterrupt(), 130, "Interrupted.\n"),
    ],
)
def test_a_write_that_fails_leaves_the_old_file(fault, code, line, run, monkeypatch):
    def half_written(frame, source, form, file):
        file.write(b"half")
        raise fault

    monkeypatch.setattr(output, "write_table", half_written)
    Path("out.csv").write_text("old")
    assert run("rank", "sample", "--output", "out.csv", code=code).err == line
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"out.csv": "old"}


@posix
def test_a_full_disk_under_a_workbook():
    store.save(build(SHAPES["one work"]), "made")
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))"
    process = start("info", "made", "--output", "out.xlsx", prelude=limit)
    assert process.communicate()[1] == b"Error: File too large.\n"
    assert process.returncode == 1 and not Path("out.xlsx").exists()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_under_standard_output():
    with Path("/dev/full").open("wb") as full:
        process = start("--version", stdout=full)
    assert process.communicate()[1] == b"Error: No space left on device.\n"
    assert process.returncode == 1


@posix
def test_a_closed_pipe():
    store.save(build(SHAPES["ordinary"]), "made")
    process = start("rank", "made", "--format", "csv")
    process.stdout.close()
    assert process.communicate()[1] == b""
    assert process.returncode == 141


@posix
def test_ctrl_c_stores_nothing():
    listen = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    process = start("synth", "--like", "patents", "--name", "big", prelude=listen)
    process.stderr.readline()
    process.send_signal(signal.SIGINT)
    errors = process.communicate()[1].decode()
    assert errors.endswith("Interrupted.\n") and "Traceback" not in errors
    assert process.returncode == 130 and not store.list_datasets()


def test_output_is_utf8_whatever_the_locale(monkeypatch):
    store.save(build(SHAPES["one work"], {"A0": "Zoë Example"}), "made")
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert "Zoë Example" in start("rank", "made").communicate()[0].decode()


def test_help_imports_nothing_heavy():
    report = "import atexit; atexit.register(lambda: print(*sys.modules, file=sys.stderr))"
    listed, modules = start("--help", prelude=report).communicate()
    assert b"precompute" in listed and b"typer" in modules.split()
    assert not {b"pandas", b"numba", b"dash"} & set(modules.split())


def test_a_terminal_gets_a_bar_on_standard_error(run, monkeypatch):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    result = run("precompute", "sample", "--by", "country", "--method", "flat")
    assert "━" in result.err and "Ranking the windows" in result.err and "\x1b" not in result.out


def test_an_output_file_has_the_rights_of_its_folder_or_of_the_file_that_it_replaces(
    run, monkeypatch
):
    moved, move = [], Path.replace
    monkeypatch.setattr(Path, "replace", lambda path, to: moved.append(path) or move(path, to))
    run("rank", "sample", "--top", "1", "-o", "top.csv")
    assert moved[-1].parent == Path.cwd()  # where Windows takes a new file's rights from
    Path("top.csv").chmod(0o640)
    run("rank", "sample", "--top", "1", "-o", "top.csv")
    assert Path("top.csv").stat().st_mode & 0o777 == 0o640
