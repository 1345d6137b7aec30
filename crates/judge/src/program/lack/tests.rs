//! Tests of which failures count as a lack (something that this computer does not have), and which
//! are the program's own fault.

use talchul_core::problem::Problem;

use super::*;

/// What the judge says is lacking, when a program for the problem `name` fails with `output`.
fn lacking(name: &str, language: Language, source: &str, output: &str) -> Option<String> {
    let problem = Problem::named(name).unwrap();
    let program = FailedProgram {
        function: problem.function.as_ref(),
        site: Site::of(problem, name),
        language: Some(language),
        source,
    };
    let lack = program.check_for_lack(output, Lang::En).err()?;
    Some(lack.what)
}

#[test]
fn a_known_package_is_a_lack_and_a_misspelled_one_is_not() {
    let missing = |name, module| {
        let error = format!("ModuleNotFoundError: No module named '{module}'");
        lacking(name, Language::Python, "", &error)
    };
    assert_eq!(missing("pg-1844", "numpy").as_deref(), Some("numpy"));
    assert_eq!(missing("2178", "resource").as_deref(), Some("resource"));
    assert_eq!(missing("lc-994", "collection"), None);

    let not_imported = "NameError: name 'SortedList' is not defined";
    assert_eq!(
        lacking("lc-994", Language::Python, "", not_imported).unwrap(),
        "sortedcontainers"
    );
    assert_eq!(lacking("pg-1844", Language::Python, "", not_imported), None);

    let lodash = "Error: Cannot find module 'lodash'\nRequire stack:";
    assert_eq!(
        lacking("lc-994", Language::JavaScript, "", lodash).unwrap(),
        "lodash"
    );
    assert_eq!(lacking("2178", Language::JavaScript, "", lodash), None);
}

#[test]
fn python_2_is_a_lack_only_where_the_program_may_be_python_2() {
    let error = "NameError: name 'xrange' is not defined";
    assert_eq!(
        lacking("lc-994", Language::Python, "def f(a):", error).unwrap(),
        "Python 2"
    );
    assert_eq!(
        lacking("cses-1193", Language::Python, "", error).unwrap(),
        "Python 2"
    );
    assert_eq!(
        lacking("lc-994", Language::Python, "def f(a) -> int:", error),
        None
    );
    assert_eq!(lacking("2178", Language::Python, "", error), None);
}

#[test]
fn a_division_in_the_template_for_python_2_explains_any_failure() {
    let wrong_answer = |body: &str| {
        lacking(
            "lc-994",
            Language::Python,
            &format!("class Solution(object):\n{body}"),
            "",
        )
    };
    assert_eq!(
        wrong_answer("middle = (low + high) / 2").unwrap(),
        "Python 2"
    );
    assert_eq!(wrong_answer("middle = (low + high) // 2  # low/high"), None);
    assert_eq!(
        wrong_answer("\"\"\"https://a/b\n\"\"\"\nsign = '\\'/'"),
        None
    );
    assert_eq!(
        lacking("lc-994", Language::Python, "class Solution:\nx = a / 2", ""),
        None
    );
}

#[test]
fn a_newer_part_of_a_language_is_a_lack() {
    let pairwise = "NameError: name 'pairwise' is not defined";
    assert_eq!(
        lacking("lc-994", Language::PyPy, "", pairwise).unwrap(),
        "Python 3.10"
    );
    assert_eq!(lacking("2178", Language::PyPy, "", pairwise), None);

    let get_last = |kind| {
        let output = format!("  symbol:   method getLast()\n  location: variable a of type {kind}");
        lacking("lc-994", Language::Java, "", &output)
    };
    assert_eq!(get_last("ArrayList<int[]>").unwrap(), "Java 21");
    assert_eq!(get_last("Queue<int[]>"), None);

    let unknown_to = "a.cpp:3:9: error: ‘to’ is not a member of ‘std::ranges’";
    assert_eq!(
        lacking("lc-994", Language::Cpp, "ranges::to<set>(a)", unknown_to).unwrap(),
        "GCC 14"
    );
    let typo = "a.cpp:3:9: error: ‘to’ was not declared in this scope";
    assert_eq!(lacking("lc-994", Language::Cpp, "push(to)", typo), None);
}
