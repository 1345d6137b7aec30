//! This file reads the lists (TOML files) in `tests/programs`, and compares the judge's report with
//! what a list expects.
//!
//! A `finding` is the judge's JSON report.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Value, json};
use walkdir::WalkDir;

/// One entry of a list: a program, how to judge it, and what the judge must find.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Program {
    /// The path of the list that holds the entry, relative to `tests/programs`.
    #[serde(skip)]
    pub(super) list: PathBuf,
    /// The name of the entry in that list.
    #[serde(skip)]
    pub(super) title: String,

    pub(super) problem: String,
    /// The path of the source file, relative to the list's folder.
    pub(super) source: String,
    /// The name to save the file under, if it differs from that of the source.
    name: Option<String>,
    /// The changes to make to the source. Each is an old text and its replacement.
    #[serde(default)]
    edits: Vec<(String, String)>,
    /// The encoding in which to save the file as Windows would: `cp949` or `utf-16`.
    encoding: Option<String>,
    /// More flags for the judge.
    #[serde(default)]
    pub(super) flags: String,
    /// Other files to put in the program's folder, as their names and texts.
    #[serde(default)]
    pub(super) beside: BTreeMap<String, String>,
    /// Shell scripts to put first on the `PATH`, as their names and texts.
    #[serde(default)]
    pub(super) path: BTreeMap<String, String>,

    /// The acceptable verdicts, separated by spaces. The default is AC.
    verdict: Option<String>,
    /// The mistake that the judge must name. If this is absent, the judge must name none.
    mistake: Option<String>,
    /// A hint that must be among the judge's hints.
    hint: Option<String>,
    /// A text that must be in the compiler's output, or in the program's standard error.
    says: Option<String>,
    /// The most bytes that the counterexample's input may have.
    max_input_bytes: Option<usize>,
    /// The mistakes that the program contains. The judge must suspect at least one, and no other.
    #[serde(default)]
    suspects: Vec<String>,
    /// Values that the report must have, by their JSON pointers. `any` matches everything but null.
    #[serde(default)]
    has: BTreeMap<String, Value>,
}

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs")
}

impl Program {
    /// Reads the programs of every list.
    pub(super) fn all() -> Vec<Self> {
        let mut programs = Vec::new();
        for entry in WalkDir::new(folder()).sort_by_file_name() {
            let path = entry.unwrap().into_path();
            if path.extension().is_none_or(|extension| extension != "toml") {
                continue;
            }

            let entries: BTreeMap<String, Self> =
                toml::from_str(&fs::read_to_string(&path).unwrap())
                    .unwrap_or_else(|error| panic!("{}: {error}", path.display()));
            let list = path.strip_prefix(folder()).unwrap();
            for (title, program) in entries {
                programs.push(Self {
                    list: list.to_owned(),
                    title,
                    ..program
                });
            }
        }
        programs
    }

    /// Returns the list, the title and the source as one text, which `JUDGE_ONLY` searches.
    pub(super) fn label(&self) -> String {
        format!("{} {} ({})", self.list.display(), self.title, self.source)
    }

    /// Returns the name under which the source is saved for judging.
    pub(super) fn file_name(&self) -> &str {
        self.name
            .as_deref()
            .or(self.source.rsplit('/').next())
            .unwrap()
    }

    /// Returns the contents of the file, with the edits made and in the learner's encoding.
    pub(super) fn bytes(&self) -> Vec<u8> {
        let path = folder().join(&self.list).with_file_name(&self.source);
        let mut text = fs::read_to_string(path).unwrap().replace('\r', "");
        for (old, new) in &self.edits {
            assert_eq!(text.matches(old).count(), 1, "{old:?} in {}", self.label());
            text = text.replace(old, new);
        }

        let windows_text = text.replace('\n', "\r\n");
        match self.encoding.as_deref() {
            None => text.into(),
            Some("cp949") => {
                let (bytes, _, _) = encoding_rs::EUC_KR.encode(&windows_text);
                bytes.into()
            }
            Some("utf-16") => {
                let marked = format!("\u{feff}{windows_text}");
                marked.encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
            Some(other) => panic!("{other} is no encoding, in {}", self.label()),
        }
    }

    fn verdicts(&self) -> impl Iterator<Item = &str> {
        self.verdict.as_deref().unwrap_or("AC").split(' ')
    }

    /// Returns whether the verdict depends on a measurement of time or memory.
    pub(super) fn is_measured(&self) -> bool {
        self.verdicts()
            .any(|verdict| ["TLE", "MLE", "UNDECIDED"].contains(&verdict))
    }

    /// Names the fields in which `finding` differs from what the entry expects.
    pub(super) fn misjudged_fields(&self, finding: &Value) -> Vec<&str> {
        let mut fields = Vec::new();
        if !self.verdicts().any(|verdict| finding["verdict"] == verdict) {
            fields.push("verdict");
        }
        if finding["mistake"].as_str() != self.mistake.as_deref() {
            fields.push("mistake");
        }
        if !self.agrees_with_suspects(finding) {
            fields.push("suspects");
        }
        if let Some(hint) = &self.hint
            && !items(&finding["hints"]).iter().any(|found| found == hint)
        {
            fields.push("hints");
        }
        if let Some(words) = &self.says
            && !diagnostics_contain(finding, words)
        {
            fields.push("says");
        }
        if let Some(limit) = self.max_input_bytes
            && !has_input_within(finding, limit)
        {
            fields.push("max_input_bytes");
        }

        for (pointer, wanted) in &self.has {
            if !has_value(finding, pointer, wanted) {
                fields.push(pointer);
            }
        }
        fields
    }

    /// Returns whether the judge suspects only mistakes that the entry lists, and at least one if
    /// the entry lists any.
    fn agrees_with_suspects(&self, finding: &Value) -> bool {
        let found = items(&finding["suspects"]);
        if found.is_empty() {
            return self.suspects.is_empty();
        }
        found
            .iter()
            .all(|suspect| self.suspects.iter().any(|name| suspect["mistake"] == *name))
    }
}

/// Returns whether `words` are in the compiler's output or in the program's standard error.
fn diagnostics_contain(finding: &Value, words: &str) -> bool {
    let outputs = [
        &finding["compiler_output"],
        &finding["counterexample"]["stderr"],
    ];
    let mut texts = outputs.into_iter().filter_map(Value::as_str);
    texts.any(|text| text.contains(words))
}

/// Returns whether `finding` has a counterexample whose input is at most `limit` bytes long.
fn has_input_within(finding: &Value, limit: usize) -> bool {
    let input = finding["counterexample"]["input"].as_str();
    input.is_some_and(|input| input.len() <= limit)
}

/// Returns whether `finding` has the `wanted` value at a JSON pointer.
fn has_value(finding: &Value, pointer: &str, wanted: &Value) -> bool {
    let Some(found) = finding.pointer(pointer) else {
        return false;
    };
    found == wanted || (wanted == "any" && !found.is_null())
}

/// Returns the items of a JSON array, or an empty slice if the value is not an array.
fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

#[test]
fn a_program_that_lists_suspects_needs_one_of_them_and_no_other() {
    let program = Program {
        suspects: vec!["a".into(), "b".into()],
        ..Program::default()
    };
    let misjudged = |suspects: Value| {
        program.misjudged_fields(&json!({ "verdict": "AC", "suspects": suspects }))
    };
    assert_eq!(misjudged(json!([{ "mistake": "b" }])), [""; 0]);
    assert_eq!(misjudged(json!([])), ["suspects"]);
    assert_eq!(
        misjudged(json!([{ "mistake": "a" }, { "mistake": "c" }])),
        ["suspects"]
    );
}

#[test]
fn a_program_that_limits_its_input_needs_a_counterexample_within_the_limit() {
    let program = Program {
        verdict: Some("WA".into()),
        max_input_bytes: Some(4),
        ..Program::default()
    };
    let misjudged = |counterexample: Value| {
        program.misjudged_fields(&json!({ "verdict": "WA", "counterexample": counterexample }))
    };
    assert_eq!(misjudged(json!({ "input": "1\n0\n" })), [""; 0]);
    assert_eq!(
        misjudged(json!({ "input": "1\n10\n" })),
        ["max_input_bytes"]
    );
    assert_eq!(misjudged(Value::Null), ["max_input_bytes"]);
}
