import json
import os
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

import talchul

ROOT = Path(__file__).parents[3]
MODULE = [sys.executable, "-m", "talchul"]
SCRIPT = [str(Path(sysconfig.get_path("scripts"), "talchul"))]


def run(command, *args, text="", **options):
    done = subprocess.run(
        [*command, *args], input=text, capture_output=True, encoding="utf-8", **options
    )
    return done.returncode, done.stdout, done.stderr


@pytest.mark.skipif("TALCHUL" not in os.environ, reason="TALCHUL names the program to compare with")
@pytest.mark.parametrize("command", [MODULE, SCRIPT])
@pytest.mark.parametrize(
    ("args", "text"),
    [
        ("solve", "a.@A>"),
        ("solve --json", "@#>"),
        ("solve --max-memory 10", "a.@A>"),
        ("analyze --json", "1 4\nS..D\n"),
        ("problems 3055 --lang ko", ""),
        ("solve --help", ""),
        ("slove", ""),
    ],
)
def test_the_command_is_the_program(command, args, text):
    program = [os.environ["TALCHUL"]]
    assert run(command, *args.split(), text=text) == run(program, *args.split(), text=text)


def test_the_library_makes_the_levels_of_the_command():
    flags = "--rows 7 --cols 8 --with water --keys 1 --moves 9..14 --count 12 --seed 3 --json"
    printed = run(MODULE, "generate", *flags.split())[1].splitlines()
    made = talchul.generate(
        rows=7, cols=8, water=True, keys=1, moves=range(9, 15), count=12, seed=3
    )
    assert [level.to_json() for level in made] == printed
    assert len(printed) == 12


def test_the_judge_needs_no_python_on_the_path(tmp_path):
    (tmp_path / "풀이.py").write_text('print("KAKTUS")')
    env = os.environ | {"PATH": str(tmp_path)}
    code, out, _ = run(MODULE, "judge", "3055", "풀이.py", "--json", cwd=tmp_path, env=env)
    assert (code, json.loads(out)["verdict"]) == (1, "WA")


@pytest.mark.skipif(sys.platform == "win32", reason="there, this signal cannot be sent")
def test_ctrl_c_keeps_the_levels_that_are_made():
    args = [*MODULE, "generate", "--count", "20000", "--keys", "1", "--json"]
    with subprocess.Popen(args, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as child:
        talchul.Level(child.stdout.readline())
        child.send_signal(signal.SIGINT)
        errors = child.communicate()[1]
    assert (child.returncode, "Traceback" in errors) == (130, False)


def test_the_stubs_match_the_module(tmp_path):
    code, out, _ = run([sys.executable, "-m", "mypy.stubtest"], "talchul._core", cwd=tmp_path)
    assert code == 0, out


def test_the_package_imports_no_other():
    code = "import sys, talchul, talchul.llm; print({'numpy', 'gymnasium'} & sys.modules.keys())"
    assert run([sys.executable, "-c", code])[1] == "set()\n"


@pytest.mark.parametrize(
    "page", ["README.md", "README.ko.md", "docs/python.md", "docs/guides/researcher.md"]
)
def test_the_manual_shows_what_happens(page, tmp_path):
    blocks = (ROOT / page).read_text(encoding="utf-8").split("```pycon\n")[1:]
    assert blocks
    examples = "\n".join(block.partition("```")[0] for block in blocks)
    (tmp_path / "examples.txt").write_text(examples, encoding="utf-8")
    doctest = [sys.executable, "-X", "utf8", "-m", "doctest", "-o", "ELLIPSIS"]
    code, out, errors = run(doctest, "examples.txt", cwd=tmp_path)
    assert code == 0, out + errors


def test_the_example_learns():
    code, out, errors = run([sys.executable], ROOT / "bindings/python/examples/learner.py")
    assert code == 0, errors
    before, after = (float(line.split()[-1]) for line in out.splitlines())
    assert after < before / 4, out
