//! One entry of a list in `tests/programs`: a learner's program, and what the judge must find.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Value, json};
use walkdir::WalkDir;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Program {
    /// The list that it is in, below `tests/programs`, and the name of its entry there.
    #[serde(skip)]
    pub(super) list: PathBuf,
    #[serde(skip)]
    pub(super) title: String,

    pub(super) problem: String,
    /// A file beside the list.
    pub(super) source: String,
    /// What to call the file, if not as the source.
    name: Option<String>,
    /// Changes to the source, each as its old and its new text.
    #[serde(default)]
    edits: Vec<(String, String)>,
    /// `cp949` or `utf-16`, to save it as Windows does.
    encoding: Option<String>,
    #[serde(default)]
    pub(super) flags: String,
    /// The texts of other files in its folder.
    #[serde(default)]
    pub(super) beside: BTreeMap<String, String>,
    /// Shell scripts that come first on the `PATH`.
    #[serde(default)]
    pub(super) path: BTreeMap<String, String>,

    /// Any of these, with spaces between them. AC if absent.
    verdict: Option<String>,
    mistake: Option<String>,
    hint: Option<String>,
    /// What the compiler or the program must have said.
    says: Option<String>,
    /// The mistakes that are in it. At least one of them must be suspected, and no other.
    #[serde(default)]
    suspects: Vec<String>,
    /// Values of the finding, by their JSON pointers. `any` is anything but null.
    #[serde(default)]
    has: BTreeMap<String, Value>,
}

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs")
}

impl Program {
    /// The programs of every list.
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

    pub(super) fn label(&self) -> String {
        format!("{} {} ({})", self.list.display(), self.title, self.source)
    }

    pub(super) fn file_name(&self) -> &str {
        self.name
            .as_deref()
            .or(self.source.rsplit('/').next())
            .unwrap()
    }

    /// The file as the learner saves it.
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
            Some("cp949") => encoding_rs::EUC_KR.encode(&windows_text).0.into(),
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

    /// Whether its finding rests on measurements of time or memory.
    pub(super) fn is_measured(&self) -> bool {
        self.verdicts()
            .any(|verdict| ["TLE", "MLE", "UNDECIDED"].contains(&verdict))
    }

    /// The fields in which `finding` is not what it must be.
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
        if let Some(words) = &self.says {
            let said = [
                &finding["compiler_output"],
                &finding["counterexample"]["stderr"],
            ];
            if !said
                .into_iter()
                .filter_map(Value::as_str)
                .any(|text| text.contains(words))
            {
                fields.push("says");
            }
        }
        for (pointer, wanted) in &self.has {
            let found = finding.pointer(pointer);
            if !found.is_some_and(|found| found == wanted || (wanted == "any" && !found.is_null()))
            {
                fields.push(pointer);
            }
        }
        fields
    }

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
