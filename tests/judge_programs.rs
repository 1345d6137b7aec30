//! The judge, on the learners' programs in `tests/programs`.
//!
//! `JUDGE_SEEDS="1 2 3"` picks the seeds, and `JUDGE_ONLY=java` the programs whose name or source
//! holds a word. With `--nocapture` each verdict is printed with the time that it took.

#![cfg(feature = "cli")]

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Program {
    problem: String,
    source: String,
    #[serde(default)]
    edits: Vec<(String, String)>,
    encoding: Option<String>,
    /// Any of these, with spaces between them. AC if absent.
    verdict: Option<String>,
    mistake: Option<String>,
    hint: Option<String>,
    /// What the compiler or the program must have said.
    says: Option<String>,
}

impl Program {
    fn bytes(&self, folder: &Path) -> Vec<u8> {
        let mut text = fs::read_to_string(folder.join(&self.source)).unwrap().replace('\r', "");
        for (old, new) in &self.edits {
            assert_eq!(text.matches(old).count(), 1, "{old:?} in {}", self.source);
            text = text.replace(old, new);
        }
        let windows = text.replace('\n', "\r\n");
        match self.encoding.as_deref() {
            Some("cp949") => encoding_rs::EUC_KR.encode(&windows).0.into(),
            Some(_) => {
                format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
            None => text.into(),
        }
    }

    fn is_found_by(&self, finding: &Value) -> bool {
        let hints = finding["hints"].as_array().cloned().unwrap_or_default();
        self.verdict.as_deref().unwrap_or("AC").split(' ').any(|it| finding["verdict"] == it)
            && finding["mistake"].as_str() == self.mistake.as_deref()
            && self.says.as_deref().is_none_or(|words| {
                let said = [&finding["compiler_output"], &finding["counterexample"]["stderr"]];
                said.iter().any(|it| it.as_str().is_some_and(|it| it.contains(words)))
            })
            && self.hint.as_deref().is_none_or(|hint| hints.contains(&hint.into()))
    }
}

fn judge_all(list: &str) {
    let list = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs").join(list);
    let folder = list.parent().unwrap();
    let programs: BTreeMap<String, Program> =
        toml::from_str(&fs::read_to_string(&list).unwrap()).unwrap();
    let seeds = env::var("JUDGE_SEEDS").unwrap_or("0".into());
    let only = env::var("JUDGE_ONLY").unwrap_or_default();
    let mut misjudged = Vec::new();
    for (name, program) in
        programs.iter().filter(|(name, it)| name.contains(&only) || it.source.contains(&only))
    {
        let home = tempfile::Builder::new().prefix("내 코드 ").tempdir().unwrap();
        fs::write(home.path().join(&program.source), program.bytes(folder)).unwrap();
        for seed in seeds.split(' ') {
            let start = Instant::now();
            let output = Command::new(env!("CARGO_BIN_EXE_talchul"))
                .args(["judge", &program.problem, &program.source, "--json", "--seed", seed])
                .current_dir(&home)
                .output()
                .unwrap();
            let finding: Value = serde_json::from_slice(&output.stdout).unwrap_or_default();
            let (verdict, cases, seconds) =
                (&finding["verdict"], &finding["cases"], start.elapsed().as_secs_f32());
            println!(
                "{name:34} {:13} {verdict} after {cases} inputs, {seconds:.1} s",
                program.source
            );
            if !program.is_found_by(&finding) {
                misjudged
                    .push(format!("{name}: {finding} {}", String::from_utf8_lossy(&output.stderr)));
            }
        }
        assert_eq!(fs::read_dir(&home).unwrap().count(), 1, "{name} left files behind");
    }
    assert!(misjudged.is_empty(), "{}", misjudged.join("\n"));
}

#[test]
#[ignore = "needs gcc, g++, Java, Kotlin, Python, Node and Go"]
fn no_right_program_is_accused() {
    judge_all("right.toml");
}

#[test]
#[ignore = "needs g++, Java and Python"]
fn every_faulty_program_is_caught_and_no_mistake_is_misnamed() {
    judge_all("faulty.toml");
}

#[test]
#[ignore = "needs g++, Java and Python"]
fn so_are_slips_that_the_tests_were_not_designed_for() {
    judge_all("planted.toml");
}

#[test]
#[ignore = "needs g++, Java, Python and Node"]
fn staple_programs_and_functions_that_are_right_pass() {
    judge_all("staples/right.toml");
}

#[test]
#[ignore = "needs g++, Java and Python"]
fn staple_mistakes_are_named() {
    judge_all("staples/faulty.toml");
}

#[test]
#[ignore = "needs g++, Java, Python and Node"]
fn staple_slips_that_are_not_listed_are_caught() {
    judge_all("staples/planted.toml");
}
