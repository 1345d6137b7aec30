//! Every language works confined, wherever its toolchain is.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use super::{QUICK, desk_with, grade, program, rows, verdicts};
use crate::judge::{Desk, text};

#[test]
#[ignore = "needs gcc, g++, Java, Kotlin, Python, Node and Go"]
fn every_language_is_built_with_its_parts_and_runs() {
    let java = "public class Main { public static void main(String[] a) { Part.say(); } }";
    let java_part = "class Part { static void say() { System.out.println(\"said\"); } }";
    let go = "package main\nfunc main() { say() }";
    let go_part = "package main\nimport \"fmt\"\nfunc say() { fmt.Println(\"said\") }";
    let desk = desk_with(&[
        ("c/c/main.c", "#include \"part.h\"\nint main() { say(); }"),
        ("c/c/part.h", "void say(void);"),
        (
            "c/c/part.c",
            "#include <stdio.h>\nvoid say(void) { puts(\"said\"); }",
        ),
        ("c/go/main.go", go),
        ("c/go/part.go", go_part),
        (
            "c/java/src/app/Main.java",
            &format!("package app; import util.Part; {java}"),
        ),
        (
            "c/java/src/util/Part.java",
            &format!(
                "package util; public {}",
                java_part.replace("static", "public static")
            ),
        ),
        ("c/js/main.js", "require('./lib/part').say()"),
        (
            "c/js/lib/part.js",
            "exports.say = () => console.log('said')",
        ),
        ("c/kotlin/main.kt", "fun main() { say() }"),
        ("c/kotlin/part.kt", "fun say() { println(\"said\") }"),
        ("c/py/main.py", "from tools.part import say\nsay()"),
        ("c/py/first.py", "WORD = 'said'"),
        (
            "c/py/tools/part.py",
            "import first\ndef say(): print(first.WORD)",
        ),
    ]);
    let output = grade(&desk, &format!("16954 c --json {QUICK}"))
        .output()
        .unwrap();
    assert_eq!(rows(&output).len(), 6, "{output:?}");
    for row in rows(&output) {
        assert_eq!(row["counterexample"]["got"], "said\n", "{row}");
    }
}

#[test]
#[ignore = "needs g++, Java and Python"]
fn warm_runs_sanitizers_and_functions_work() {
    let overflow = "#include <cstdio>\nint cells[8];\nint main() {\nint count = 0;\n\
                    for (int c; (c = getchar()) > 0;) cells[count++ % 9] = c;\nprintf(\"%d\\n\", cells[0] < 0); }";
    let desk = desk_with(&[
        ("c/Maze.java", &program("Maze.java")),
        ("c/maze.py", &program("maze.py")),
        ("c/overflow.cpp", overflow),
        (
            "f/a.py",
            "class Solution:\n    def orangesRotting(self, grid): return 77",
        ),
        (
            "f/b.cpp",
            "class Solution { public: int orangesRotting(vector<vector<int>>& g) { return 77; } };",
        ),
    ]);
    let output = grade(&desk, &format!("16954 c --json {QUICK}"))
        .output()
        .unwrap();
    let [java, python, cpp] = &rows(&output)[..] else {
        panic!("{output:?}")
    };
    for row in [java, python] {
        assert!(row["verdict"] == "AC" && row["warm"] == true, "{row}");
    }
    assert_eq!(cpp["line"]["number"], 5, "{cpp}");

    let output = grade(&desk, &format!("lc-994 f --json {QUICK}"))
        .output()
        .unwrap();
    assert_eq!(rows(&output).len(), 2, "{output:?}");
    for row in rows(&output) {
        assert_eq!(row["counterexample"]["got"], "77\n", "{row}");
    }
}

#[test]
#[ignore = "needs gcc and Python"]
fn no_language_gets_at_a_classmates_program() {
    let desk = desk_with(&[
        ("c/kim.py", "print('copied')"),
        ("c/kim.c", "int main() {}"),
    ]);
    let class = desk.home.path().join("c");
    let class = class.display();
    let mut arguments = format!("16954 --json {QUICK}");
    for (name, source) in [
        ("1.py", "import kim".to_owned()),
        ("2.py", format!("exec(open('{class}/kim.py').read())")),
        ("3.c", "#include \"kim.c\"".to_owned()),
        ("4.c", format!("#include \"{class}/kim.c\"")),
        (
            "5.c",
            format!(r#"asm(".data\n.incbin \"{class}/kim.py\"\n.text"); int main() {{}}"#),
        ),
    ] {
        desk.write(&format!("c/{name}"), &source);
        arguments = format!("{arguments} c/{name}");
    }
    let output = grade(&desk, &arguments).output().unwrap();
    let expected = ["c/1.py -", "c/2.py RE", "c/3.c -", "c/4.c -", "c/5.c CE"];
    assert_eq!(verdicts(&output), expected, "{output:?}");
    assert!(!text(&output.stdout).contains("copied"));
}

#[test]
#[ignore = "needs gcc and Python"]
fn a_program_is_not_blamed_for_how_its_files_are_put_together() {
    let c =
        "#include <stdio.h>\nint size = 1;\nint main() { char *front = \"said\"; puts(front); }";
    let desk = desk_with(&[
        ("c/ahn/main.c", c),
        (
            "c/ahn/queue.c",
            "int size = 2;\nint front(void) { return size; }",
        ),
        ("c/bae/main.py", "import sys; from bfs import say\nsay()"),
        ("c/bae/bfs.py", "def say(): print('said')"),
        (
            "c/cho/main.py",
            "import near, tools.far\nprint(near.WORD + tools.far.WORD)",
        ),
        ("c/cho/tools/", ""),
        ("c/han/run.py", "from main import say\nsay()"),
        ("c/han/main.py", "def say(): print('said')"),
    ]);
    for (name, word) in [("near.py", "sa"), ("tools/far.py", "id")] {
        // The comment is "탈출 문제" in CP949.
        let start = b"# coding: cp949\n# \xc5\xbb\xc3\xe2 \xb9\xae\xc1\xa6\n";
        let bytes = [start, format!("WORD = '{word}'").as_bytes()].concat();
        fs::write(desk.home.path().join("c/cho").join(name), bytes).unwrap();
    }
    let output = grade(&desk, &format!("16954 c --json {QUICK}"))
        .output()
        .unwrap();
    assert_eq!(rows(&output).len(), 4, "{output:?}");
    for row in rows(&output) {
        assert_eq!(row["counterexample"]["got"], "said\n", "{row}");
    }
}

#[test]
#[ignore = "needs gcc, Java and Python"]
fn a_row_has_no_verdict_if_it_is_unclear_whose_a_file_is() {
    let tested = "def bfs(): pass\nif __name__ == '__main__':\n    print(input())\n";
    let desk = desk_with(&[
        ("c/a/kim.py", "print(input())"),
        ("c/a/main.py", "import kim"),
        ("c/b/kim.c", "int main() {}"),
        ("c/b/main.c", "#include \"kim.c\""),
        (
            "c/cho/Boj.java",
            "class Boj { public static void main(String[] a) { new Grid(); } }",
        ),
        (
            "c/cho/Grid.java",
            "class Grid { public static void main(String[] a) {} }",
        ),
        ("c/han/bfs.py", tested),
        ("c/han/hw1.py", "import bfs\nprint(bfs.bfs())"),
    ]);
    let output = grade(&desk, &format!("16954 c --json {QUICK}"))
        .output()
        .unwrap();
    let rows = rows(&output);
    assert_eq!(rows.len(), 8, "{output:?}");
    for (user, used) in [(1, 0), (3, 2), (4, 5), (7, 6)] {
        let reason = format!(
            "It uses {}, which may not",
            rows[used]["source"].as_str().unwrap()
        );
        assert!(
            rows[user]["error"].to_string().contains(&reason),
            "{}",
            rows[user]
        );
        assert!(rows[user]["verdict"].is_null() && rows[used]["verdict"].is_string());
    }
}

#[test]
#[ignore = "needs Python"]
fn a_pool_of_processes_gets_no_verdict() {
    let source = format!(
        "import multiprocessing\nmultiprocessing.Pool(1)\n{}",
        program("maze.py")
    );
    let desk = desk_with(&[("kim.py", &source)]);
    let output = grade(&desk, &format!("16954 kim.py --json {QUICK}"))
        .output()
        .unwrap();
    assert_eq!(verdicts(&output), ["kim.py -"]);
    assert!(
        rows(&output)[0]["error"]
            .to_string()
            .contains("shared memory"),
        "{output:?}"
    );
}

#[test]
#[ignore = "needs Python"]
fn a_huge_file_of_errors_is_not_read_through() {
    let enlarges = "import os\ntry: os.ftruncate(2, 2**43)\nexcept OSError: pass\n";
    let desk = desk_with(&[("kim.py", &(enlarges.to_owned() + &program("maze.py")))]);
    let output = grade(&desk, &format!("16954 kim.py --json --unconfined {QUICK}"))
        .output()
        .unwrap();
    assert_eq!(verdicts(&output), ["kim.py AC"]);
}

#[test]
#[ignore = "needs Node"]
fn a_package_is_found_where_the_advice_puts_it() {
    let desk = desk_with(&[(
        "c/kim.js",
        "var orangesRotting = function(grid) { return _.answer; };",
    )]);
    let row = |flags: &str| {
        let output = grade(&desk, &format!("lc-994 c --json {QUICK}{flags}"))
            .output()
            .unwrap();
        rows(&output).remove(0)
    };
    assert!(
        row("")["error"]
            .to_string()
            .contains("in the folder where you run talchul")
    );
    desk.write("node_modules/lodash/index.js", "exports.answer = 77");
    for flags in ["", " --unconfined"] {
        assert_eq!(row(flags)["counterexample"]["got"], "77\n");
    }
}

fn write_launcher(desk: &Desk, name: &str, script: &str) {
    desk.write(name, &format!("#!/bin/sh\n{script}\n"));
    fs::set_permissions(desk.home.path().join(name), Permissions::from_mode(0o755)).unwrap();
}

fn path_with(folder: &Path) -> String {
    format!("{}:{}", folder.display(), std::env::var("PATH").unwrap())
}

#[test]
#[ignore = "needs Python"]
fn a_toolchain_at_home_is_usable_and_what_lies_around_it_is_not() {
    let desk = desk_with(&[("secret", ""), ("bin/secret", ""), ("env/secret", "")]);
    let home = desk.home.path();
    let run_python = |python: &Path, args: &[&str]| {
        let output = Command::new(python)
            .args(args)
            .current_dir(home)
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
        text(&output.stdout).trim().to_owned()
    };
    run_python(
        "python3".as_ref(),
        &[
            "-m",
            "venv",
            "--without-pip",
            "--system-site-packages",
            "env",
        ],
    );
    let python = home.join("env/bin/python3");
    let version = run_python(
        &python,
        &[
            "-c",
            "import sys; print('python%d.%d' % sys.version_info[:2])",
        ],
    );
    desk.write(&format!("env/lib/{version}/site-packages/in_env.py"), "");
    desk.write(
        &format!(".local/lib/{version}/site-packages/of_user.py"),
        "",
    );
    // Like pyenv's, this launcher reads the user's settings.
    desk.write(".python-choice", python.to_str().unwrap());
    write_launcher(
        &desk,
        "bin/python3",
        "exec \"$(cat ~/.python-choice)\" \"$@\"",
    );

    // The class is inside the toolchain's own `lib`.
    desk.write("env/lib/class/kim/hw.zip", "");
    let source = format!(
        "import in_env, of_user\n\
         for name in 'secret', 'bin/secret', 'env/secret', 'env/lib/class/kim/hw.zip', 'env/pyvenv.cfg':\n\
         \x20   try: print(open('{}/' + name) and name)\n\
         \x20   except PermissionError: pass\n",
        home.display()
    );
    desk.write("env/lib/class/lee/main.py", &source);
    let mut command = grade(&desk, &format!("16954 env/lib/class --json {QUICK}"));
    command
        .env("HOME", home)
        .env("PATH", path_with(&home.join("bin")));
    let row = rows(&command.env_remove("PYTHONUSERBASE").output().unwrap())
        .pop()
        .unwrap();
    assert_eq!(row["counterexample"]["got"], "env/pyvenv.cfg\n", "{row}");
}

#[test]
fn a_tool_that_cannot_be_confined_is_not_the_students_fault() {
    let desk = desk_with(&[("kim.c", "int main() {}"), ("settings", "")]);
    let settings = desk.home.path().join("settings");
    write_launcher(
        &desk,
        "tools/gcc",
        &format!("exec cat {}", settings.display()),
    );
    let mut command = grade(&desk, "16954 kim.c --json");
    let output = command
        .env("PATH", path_with(&desk.home.path().join("tools")))
        .output()
        .unwrap();
    assert_eq!(verdicts(&output), ["kim.c -"]);
    let error = rows(&output)[0]["error"].to_string();
    assert!(error.contains("does not work when it is confined") && error.contains("--unconfined"));
}
