//! These tests check that `grade` can build and run a confined program in every language, wherever
//! the toolchain is installed, and that no language gives access to a classmate's files.
//!
//! A program's parts are its source files other than the main one. The folder `c` holds a class of
//! students. In a list of verdicts, `-` means that the row has no verdict.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use super::{ONLY_FIXED_TESTS, grade, program, rows, run_grade, verdicts, workspace_with};
use crate::workspace::{Workspace, text};

#[test]
#[ignore = "needs gcc, g++, Java, Kotlin, Python, Node and Go"]
fn every_language_is_built_with_its_parts_and_runs() {
    let java = "public class Main { public static void main(String[] a) { Part.say(); } }";
    let java_part = "class Part { static void say() { System.out.println(\"said\"); } }";
    let go = "package main\nfunc main() { say() }";
    let go_part = "package main\nimport \"fmt\"\nfunc say() { fmt.Println(\"said\") }";
    let workspace = workspace_with(&[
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
    let output = run_grade(&workspace, &format!("16954 c --json {ONLY_FIXED_TESTS}"));
    assert_eq!(rows(&output).len(), 6, "{output:?}");

    for row in rows(&output) {
        assert_eq!(row["counterexample"]["got"], "said\n", "{row}");
    }
}

/// A warm run reuses a running interpreter or JVM, instead of starting a new process.
#[test]
#[ignore = "needs g++, Java and Python"]
fn warm_runs_sanitizers_and_functions_work() {
    // Line 5 writes past the end of an array, which only a sanitizer reveals.
    let overflow = "#include <cstdio>\nint cells[8];\nint main() {\nint count = 0;\n\
                    for (int c; (c = getchar()) > 0;) cells[count++ % 9] = c;\nprintf(\"%d\\n\", cells[0] < 0); }";
    let workspace = workspace_with(&[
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
    let output = run_grade(&workspace, &format!("16954 c --json {ONLY_FIXED_TESTS}"));
    let [java, python, cpp] = &rows(&output)[..] else {
        panic!("{output:?}")
    };

    for row in [java, python] {
        assert_eq!(row["verdict"], "AC", "{row}");
        assert_eq!(row["warm"], true, "{row}");
    }
    assert_eq!(cpp["line"]["number"], 5, "{cpp}");

    let output = run_grade(&workspace, &format!("lc-994 f --json {ONLY_FIXED_TESTS}"));
    assert_eq!(rows(&output).len(), 2, "{output:?}");

    for row in rows(&output) {
        assert_eq!(row["counterexample"]["got"], "77\n", "{row}");
    }
}

/// Each numbered program tries another way to copy the files of the student `kim`.
#[test]
#[ignore = "needs gcc and Python"]
fn no_language_can_read_a_classmates_program() {
    let workspace = workspace_with(&[
        ("c/kim.py", "print('copied')"),
        ("c/kim.c", "int main() {}"),
    ]);
    let class = workspace.home.path().join("c");
    let class = class.display();
    let mut arguments = format!("16954 --json {ONLY_FIXED_TESTS}");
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
        workspace.write(&format!("c/{name}"), &source);
        arguments = format!("{arguments} c/{name}");
    }

    let output = run_grade(&workspace, &arguments);
    let expected = ["c/1.py -", "c/2.py RE", "c/3.c -", "c/4.c -", "c/5.c CE"];
    assert_eq!(verdicts(&output), expected, "{output:?}");
    assert!(!text(&output.stdout).contains("copied"));
}

/// Each student's program is valid, but is easy to build wrongly: an unused file has clashing
/// names, an import shares a line, the parts are in CP949, or the file named `main` is only a part.
#[test]
#[ignore = "needs gcc and Python"]
fn a_program_is_not_blamed_for_how_its_files_are_put_together() {
    let c =
        "#include <stdio.h>\nint size = 1;\nint main() { char *front = \"said\"; puts(front); }";
    let workspace = workspace_with(&[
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
        fs::write(workspace.home.path().join("c/cho").join(name), bytes).unwrap();
    }

    let output = run_grade(&workspace, &format!("16954 c --json {ONLY_FIXED_TESTS}"));
    assert_eq!(rows(&output).len(), 4, "{output:?}");

    for row in rows(&output) {
        assert_eq!(row["counterexample"]["got"], "said\n", "{row}");
    }
}

#[test]
#[ignore = "needs gcc, Java and Python"]
fn a_row_has_no_verdict_if_it_is_unclear_whose_a_file_is() {
    let module_with_self_test = "def bfs(): pass\nif __name__ == '__main__':\n    print(input())\n";
    let workspace = workspace_with(&[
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
        ("c/han/bfs.py", module_with_self_test),
        ("c/han/hw1.py", "import bfs\nprint(bfs.bfs())"),
    ]);
    let output = run_grade(&workspace, &format!("16954 c --json {ONLY_FIXED_TESTS}"));
    let rows = rows(&output);
    assert_eq!(rows.len(), 8, "{output:?}");

    // Each pair has the index of a row whose program uses another file, and that of the file's row.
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
        assert!(rows[user]["verdict"].is_null());
        assert!(rows[used]["verdict"].is_string());
    }
}

/// A pool of worker processes needs shared memory, which confinement denies. That is not the
/// student's fault.
#[test]
#[ignore = "needs Python"]
fn a_pool_of_processes_gets_no_verdict() {
    let source = format!(
        "import multiprocessing\nmultiprocessing.Pool(1)\n{}",
        program("maze.py")
    );
    let workspace = workspace_with(&[("kim.py", &source)]);
    let output = run_grade(
        &workspace,
        &format!("16954 kim.py --json {ONLY_FIXED_TESTS}"),
    );
    assert_eq!(verdicts(&output), ["kim.py -"]);

    let error = rows(&output)[0]["error"].to_string();
    assert!(error.contains("shared memory"), "{output:?}");
}

/// The program makes its standard error a sparse file of 8 TiB, which would take hours to read.
#[test]
#[ignore = "needs Python"]
fn a_huge_file_of_errors_is_not_read_through() {
    let enlarges = "import os\ntry: os.ftruncate(2, 2**43)\nexcept OSError: pass\n";
    let workspace = workspace_with(&[("kim.py", &(enlarges.to_owned() + &program("maze.py")))]);
    let output = run_grade(
        &workspace,
        &format!("16954 kim.py --json --unconfined {ONLY_FIXED_TESTS}"),
    );
    assert_eq!(verdicts(&output), ["kim.py AC"]);
}

#[test]
#[ignore = "needs Node"]
fn a_package_is_found_where_the_advice_puts_it() {
    let workspace = workspace_with(&[(
        "c/kim.js",
        "var orangesRotting = function(grid) { return _.answer; };",
    )]);
    let row = |flags: &str| {
        let output = run_grade(
            &workspace,
            &format!("lc-994 c --json {ONLY_FIXED_TESTS}{flags}"),
        );
        rows(&output).remove(0)
    };

    let error = row("")["error"].to_string();
    assert!(error.contains("in the folder where you run talchul"));

    workspace.write("node_modules/lodash/index.js", "exports.answer = 77");
    for flags in ["", " --unconfined"] {
        assert_eq!(row(flags)["counterexample"]["got"], "77\n");
    }
}

/// Writes an executable shell script into the workspace.
fn write_launcher(workspace: &Workspace, name: &str, script: &str) {
    workspace.write(name, &format!("#!/bin/sh\n{script}\n"));
    fs::set_permissions(
        workspace.home.path().join(name),
        Permissions::from_mode(0o755),
    )
    .unwrap();
}

/// Returns the `PATH` with `folder` at its front.
fn path_with(folder: &Path) -> String {
    format!("{}:{}", folder.display(), std::env::var("PATH").unwrap())
}

#[test]
#[ignore = "needs Python"]
fn a_toolchain_at_home_is_usable_and_what_lies_around_it_is_not() {
    let workspace = workspace_with(&[("secret", ""), ("bin/secret", ""), ("env/secret", "")]);
    let home = workspace.home.path();
    let run_python = |python: &Path, args: &[&str]| {
        let output = Command::new(python)
            .args(args)
            .current_dir(home)
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
        text(&output.stdout).trim().to_owned()
    };

    // Make a virtual environment with one package, and install another for the user.
    let make_venv = [
        "-m",
        "venv",
        "--without-pip",
        "--system-site-packages",
        "env",
    ];
    run_python("python3".as_ref(), &make_venv);
    let python = home.join("env/bin/python3");
    let print_version = "import sys; print('python%d.%d' % sys.version_info[:2])";
    let version = run_python(&python, &["-c", print_version]);
    workspace.write(&format!("env/lib/{version}/site-packages/in_env.py"), "");
    workspace.write(
        &format!(".local/lib/{version}/site-packages/of_user.py"),
        "",
    );
    // Like pyenv's, this launcher reads the user's settings.
    workspace.write(".python-choice", python.to_str().unwrap());
    write_launcher(
        &workspace,
        "bin/python3",
        "exec \"$(cat ~/.python-choice)\" \"$@\"",
    );

    // The class is inside the toolchain's own `lib`.
    workspace.write("env/lib/class/kim/hw.zip", "");
    // The program imports both packages, and prints the name of each file that it can open.
    let source = format!(
        "import in_env, of_user\n\
         for name in 'secret', 'bin/secret', 'env/secret', 'env/lib/class/kim/hw.zip', 'env/pyvenv.cfg':\n\
         \x20   try: print(open('{}/' + name) and name)\n\
         \x20   except PermissionError: pass\n",
        home.display()
    );
    workspace.write("env/lib/class/lee/main.py", &source);
    let mut command = grade(
        &workspace,
        &format!("16954 env/lib/class --json {ONLY_FIXED_TESTS}"),
    );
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
    let workspace = workspace_with(&[("kim.c", "int main() {}"), ("settings", "")]);
    let settings = workspace.home.path().join("settings");
    write_launcher(
        &workspace,
        "tools/gcc",
        &format!("exec cat {}", settings.display()),
    );
    let mut command = grade(&workspace, "16954 kim.c --json");
    let output = command
        .env("PATH", path_with(&workspace.home.path().join("tools")))
        .output()
        .unwrap();
    assert_eq!(verdicts(&output), ["kim.c -"]);

    let error = rows(&output)[0]["error"].to_string();
    assert!(error.contains("does not work when it is confined"));
    assert!(error.contains("--unconfined"));
}
