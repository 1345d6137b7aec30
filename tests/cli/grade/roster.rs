//! These tests check how `grade` finds the students in a folder: which files are programs with a
//! row of their own, which are parts of another program (such as a module that it imports), and
//! which are skipped.
//!
//! In the paths, `c` is the folder of a class of students, `a` and `b` are its sections (groups of
//! students), and names such as `kim` and `lee` are students.

use super::{ONLY_FIXED_TESTS, grade_without_tools, program, rows, run_grade, workspace_with};
use crate::exit;
use crate::workspace::text;

/// A Python program that runs even when it is imported.
const PYTHON: &str = "print(input())\n";
/// A Python program that runs only when it is the main script.
const PYTHON_WITH_MAIN_GUARD: &str =
    "def main():\n    print(input())\n\nif __name__ == '__main__':\n    main()\n";
/// A Java program that uses a class `Grid`.
const JAVA: &str = "public class Main { public static void main(String[] a) { new Grid(); } }";

/// Runs `grade` in a workspace with `files`, and asserts that the rows have the `expected` sources.
/// Returns the notes on standard error.
#[track_caller]
fn assert_rows(arguments: &str, files: &[(&str, &str)], expected: &[&str]) -> String {
    let workspace = workspace_with(files);
    let output = grade_without_tools(&workspace, &format!("{arguments} --json"))
        .output()
        .unwrap();
    let notes = text(&output.stderr).replace('\\', "/");

    let mut sources = Vec::new();
    for row in rows(&output) {
        sources.push(row["source"].as_str().unwrap().replace('\\', "/"));
    }
    assert_eq!(sources, expected, "{notes}");
    notes
}

#[test]
fn a_file_that_another_uses_has_no_row() {
    let module_with_self_test = "def bfs(): pass\nif __name__ == '__main__':\n    print(bfs())\n";
    // Each entry is one program in several files. Its main file comes first.
    let programs: [&[(&str, &str)]; 11] = [
        &[
            ("main.py", "from bfs import bfs\nprint(bfs())"),
            ("bfs.py", "def bfs(): print(1)"),
        ],
        &[
            ("hw.py", "import sys, bfs as b\nb.run()"),
            ("bfs.py", module_with_self_test),
        ],
        &[
            ("a.py", "from tools import bfs\nprint(1)"),
            ("tools/__init__.py", ""),
            ("tools/bfs.py", "from .grid import *"),
            ("tools/grid.py", "'''\nprint(1)\n'''\nMOVES = [\n1,\n]"),
        ],
        &[
            ("Main.java", JAVA),
            ("Grid.java", "class Grid { Cell c; }"),
            ("Cell.java", ""),
        ],
        &[
            (
                "src/app/Main.java",
                "package app; import util.*; class Main { void main() { Grid g; } }",
            ),
            ("src/util/Grid.java", "package util; public class Grid {}"),
        ],
        &[
            ("a.js", "console.log(require('./bfs'))"),
            ("bfs.js", "module.exports = 1"),
        ],
        &[
            ("a.mjs", "import f from './lib/bfs.mjs'; f()"),
            ("lib/bfs.mjs", "export default 1"),
        ],
        &[
            (
                "a.cpp",
                "#include \"bfs.h\"\n#include \"grid.cpp\"\nint main() {}",
            ),
            ("bfs.h", "struct Bfs { void run(); };"),
            ("bfs.cpp", "void Bfs::run() {}"),
            ("grid.cpp", "int grid;"),
        ],
        &[
            ("a.c", "int bfs(void); int main() { bfs(); }"),
            ("search.c", "int bfs(void) {}"),
        ],
        &[
            ("a.rs", "mod bfs; fn main() {}"),
            ("bfs.rs", "mod grid;"),
            ("bfs/grid.rs", ""),
        ],
        &[
            ("a.kt", "fun main() { bfs() }"),
            ("b.kt", "fun <T> List<T>.bfs() = 1"),
        ],
    ];

    for files in programs {
        let paths: Vec<_> = files
            .iter()
            .map(|(name, _)| format!("c/kim/{name}"))
            .collect();
        let placed: Vec<_> = paths
            .iter()
            .zip(files)
            .map(|(path, &(_, source))| (path.as_str(), source))
            .collect();

        // The program is graded as one student of a class, and then as the only folder.
        for given in ["c", "c/kim"] {
            let notes = assert_rows(&format!("3055 {given}"), &placed, &[&paths[0]]);
            for part in &paths[1..] {
                assert!(
                    notes.contains(&format!("{part} is a part of {}", paths[0])),
                    "{notes}"
                );
            }
        }
    }
}

#[test]
fn in_a_students_own_folder_a_part_may_be_a_program_too() {
    let grid = "class Grid { public static void main(String[] a) {} }";
    let files = [
        ("c/kim/main.py", "import bfs\nbfs.main()"),
        ("c/kim/bfs.py", PYTHON_WITH_MAIN_GUARD),
        ("c/lee/Main.java", JAVA),
        ("c/lee/Grid.java", grid),
        ("c/lee/Unused.java", "class Unused {}"),
    ];
    let notes = assert_rows("3055 c", &files, &["c/kim/main.py", "c/lee/Main.java"]);
    assert!(notes.contains("skipped c/lee/Unused.java"), "{notes}");
    assert_rows(
        "3055 c/kim c/lee",
        &files,
        &["c/kim/main.py", "c/lee/Main.java"],
    );
}

/// Where many students share a folder, one who uses a classmate's file must not remove that
/// classmate's row.
#[test]
fn programs_in_a_shared_folder_never_hide_each_other() {
    let files = [
        ("c/a/Kim.java", "class Kim { void main() {} }"),
        (
            "c/a/Lee.java",
            "class Lee { void main() { new Kim().main(); } class Park {} }",
        ),
        ("c/a/Park.java", "class Park { /* void main() {} */ }"),
        ("c/a/ahn.js", "console.log(1)"),
        ("c/a/bae.js", "require('./ahn')"),
        ("c/a/cho.cpp", "int main() {}"),
        ("c/a/han.cpp", "#include \"cho.cpp\""),
        ("c/a/kim.py", PYTHON_WITH_MAIN_GUARD),
        ("c/a/lee.py", "import sys; print(1)"),
        ("c/a/main.py", "import kim, lee\nkim.main()"),
        ("c/a/oh.py", "import main"),
        ("c/a/ryu.c", "int bfs() {} int main() { bfs(); }"),
        ("c/a/seo.c", "int bfs() {}"),
    ];
    let all = files.map(|(name, _)| name);
    assert_rows("3055 c/a", &files, &all);
    assert_rows("3055 c", &files, &all);
    assert_rows(&format!("3055 {}", all.join(" ")), &files, &all);

    let function = "class Solution:\n    def orangesRotting(self, grid): return 0\n";
    let files = [("kim.py", function), ("lee.py", "from kim import Solution")];
    assert_rows("lc-994 .", &files, &["./kim.py", "./lee.py"]);
    // Files that only use each other are still a student's submission, so one of them gets a row.
    assert_rows(
        "3055 .",
        &[("a.py", "import b"), ("b.py", "import a")],
        &["./a.py"],
    );
}

/// A section's folder must not be mistaken for one student's, only because it has a `main` file.
#[test]
fn a_file_named_main_does_not_turn_a_section_into_one_student() {
    let others = [
        ("c/a/kim.py", PYTHON),
        ("c/a/lee/hw.ipynb", ""),
        ("c/a/park.zip", ""),
    ];
    let files = [&others[..], &[("c/a/main.py", PYTHON)]].concat();
    assert_rows(
        "3055 c",
        &files,
        &["c/a/kim.py", "c/a/lee", "c/a/main.py", "c/a/park.zip"],
    );

    let java_path = "c/a/cho/Main.java";
    let java_source = format!("package cho; {JAVA}");
    let java = (java_path, java_source.as_str());
    let files = [&others[..], &[java]].concat();
    assert_rows(
        "3055 c",
        &files,
        &[java_path, "c/a/kim.py", "c/a/lee", "c/a/park.zip"],
    );
    assert_rows("3055 c", &[java, others[1]], &[java_path, "c/a/lee"]);
}

/// A complete solution keeps its own row, even if a classmate's `main` file only imports it.
#[test]
fn a_complete_solution_is_never_a_part_of_another_program() {
    let function = "class Solution:\n    def orangesRotting(self, grid): return 0\n";
    for (problem, extension, original, copier) in [
        ("3055", "py", PYTHON, "import kim"),
        ("3055", "py", PYTHON, "import kim\nprint(end='')"),
        ("3055", "js", "console.log(1)", "require('./kim')"),
        ("3055", "cpp", "int main() {}", "#include \"kim.cpp\""),
        (
            "lc-994",
            "py",
            function,
            "from kim import Solution\nprint()",
        ),
    ] {
        let kim = format!("c/a/kim.{extension}");
        let main = format!("c/a/main.{extension}");
        let files = [(&*kim, original), (&*main, copier), ("c/late/x.py", PYTHON)];
        for paths in ["c", "c/a c/late/x.py"] {
            let expected = files.map(|(name, _)| name);
            let notes = assert_rows(&format!("{problem} {paths}"), &files, &expected);
            assert!(!notes.contains("is a part of"), "{notes}");
        }
    }
}

#[test]
fn a_virtual_environment_hides_no_student() {
    let files = [
        ("c/ahn/pyvenv.cfg", ""),
        ("c/ahn/lib/site.py", PYTHON),
        ("c/kim/pyvenv.cfg", ""),
        ("c/kim/src/main.py", PYTHON),
        ("c/lee/pyvenv.cfg", ""),
        ("c/lee/hw.ipynb", ""),
        ("c/venv/pyvenv.cfg", ""),
        ("c/venv/lib/site.py", PYTHON),
    ];
    assert_rows("3055 c", &files, &["c/ahn", "c/kim/src/main.py", "c/lee"]);
}

#[test]
fn a_student_with_no_program_is_told_what_to_do() {
    let workspace = workspace_with(&[
        ("c/ahn/solution.py.txt", PYTHON),
        ("c/bae/hw.ipynb", "{}"),
        ("c/cho/week 1/hw.zip", ""),
        ("c/han/", ""),
        ("c/kim/hw.hwp", ""),
        ("c/kim/.DS_Store", ""),
        ("c/lee.zip", ""),
    ]);
    // Each row has a student, and words of the advice in that student's row.
    let expected = [
        ("ahn", "only solution.py.txt. Take .txt off"),
        ("bae", "only hw.ipynb. Export"),
        ("cho", "hw.zip. Unpack"),
        ("han", "is empty"),
        ("kim", "only hw.hwp. Ask for"),
        ("lee.zip", "Unpack"),
    ];
    let json = run_grade(&workspace, "3055 c --json");
    let table = run_grade(&workspace, "3055 c --csv a.csv");
    assert_eq!(
        [json.status.code(), table.status.code()],
        [Some(exit::ERROR); 2]
    );

    let table = text(&table.stdout);
    let csv = workspace.read("a.csv");
    assert_eq!(rows(&json).len(), expected.len());

    for (index, (name, words)) in expected.into_iter().enumerate() {
        let row = &rows(&json)[index];
        assert!(row["verdict"].is_null(), "{row}");
        assert!(row["error"].as_str().unwrap().contains(words), "{row}");

        for lines in [&table, &csv] {
            let line = lines.lines().nth(index + 1).unwrap();
            assert!(line.contains(name), "{line}");
            assert!(line.contains(words), "{line}");
        }
    }
    assert!(
        table.contains("0 of 6 passed.\n6 could not be judged."),
        "{table}"
    );

    let korean = run_grade(&workspace, "3055 c --lang ko");
    assert!(text(&korean.stdout).contains("압축을 푸세요"));
}

#[test]
fn sections_are_entered_and_a_students_other_files_are_only_named() {
    let files = [
        ("c/a/kim/src/Main.java", JAVA),
        ("c/a/kim/out/Main.class", ""),
        ("c/a/kim/캡처/1.png", ""),
        ("c/a/kim/old.zip", ""),
        ("c/a/lee/hw.zip", ""),
        ("c/b/ahn/", ""),
        ("c/b/bae/hw.ipynb", ""),
        ("c/cho/hw.py", PYTHON),
        ("c/cho/env/pyvenv.cfg", ""),
        ("c/cho/env/lib/site.py", PYTHON),
        ("c/cho/notes/plan.txt", ""),
        ("c/cho.zip", ""),
        ("c/han/hw.py", PYTHON),
        ("c/han/pyvenv.cfg", ""),
        ("c/han/Lib/site.py", PYTHON),
        ("c/assignment.pdf", ""),
    ];
    let expected = [
        "c/a/kim/src/Main.java",
        "c/a/lee",
        "c/b/ahn",
        "c/b/bae",
        "c/cho/hw.py",
        "c/han/hw.py",
    ];
    let notes = assert_rows("3055 c", &files, &expected);
    for name in [
        "a/kim/out",
        "a/kim/캡처",
        "a/kim/old.zip",
        "cho/env",
        "cho.zip",
        "assignment.pdf",
    ] {
        assert!(
            notes.contains(&format!("skipped c/{name}\n")),
            "{name}: {notes}"
        );
    }
}

#[test]
fn a_program_is_built_with_its_parts_and_without_a_classmates() {
    let solver = program("maze.rs").replace("fn main()", "pub fn solve()");
    let workspace = workspace_with(&[
        ("c/kim/main.rs", "mod bfs;\nfn main() { bfs::solve() }"),
        ("c/kim/bfs.rs", &solver),
        (
            "c/lee/main.rs",
            "#[path = \"../kim/bfs.rs\"] mod bfs;\nfn main() { bfs::solve() }",
        ),
    ]);
    let output = run_grade(&workspace, &format!("16954 c {ONLY_FIXED_TESTS}"));
    let table = text(&output.stdout).replace('\\', "/");
    assert!(table.contains("c/kim/main.rs  AC"), "{table}");
    assert!(table.contains("c/lee/main.rs  -"), "{table}");
    assert!(
        table.contains("uses c/kim/bfs.rs, which may not be its own"),
        "{table}"
    );
}

#[test]
#[cfg(unix)]
fn a_link_to_a_classmates_folder_has_a_row_of_its_own() {
    let workspace = workspace_with(&[("c/kim/hw.zip", "")]);
    std::os::unix::fs::symlink("kim", workspace.home.path().join("c/ahn")).unwrap();
    std::os::unix::fs::symlink("c", workspace.home.path().join("class")).unwrap();
    for paths in ["c", "c/ahn c/kim", "c/ahn/ c/kim/", "class"] {
        let output = run_grade(&workspace, &format!("3055 {paths} --json"));
        let [ahn, kim] = &rows(&output)[..] else {
            panic!("{output:?}")
        };
        assert!(
            ahn["error"].to_string().contains("link is not followed"),
            "{ahn}"
        );
        assert!(kim["error"].to_string().contains("hw.zip"), "{kim}");
    }
}
