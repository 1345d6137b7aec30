//! Solutions that are one function, as some sites take them.
//!
//! The user's file keeps its lines, and a harness in its language calls it. The value goes to a
//! file, so that nothing that the function prints can spoil it.

use anyhow::{Result, bail};

use super::build::{Build, Steps};
use super::source::JavaNames;
use crate::judge::Language;
use crate::problem::{Cells, Function, Problem, Site};

/// In the working folder of each run.
pub(super) const VALUE_FILE: &str = "talchul-value";

/// It goes on the first line, so that line numbers stay.
const LEETCODE_IMPORTS: &str = "import java.util.*; import java.util.function.*; \
     import java.util.stream.*; import java.math.*; import talchul.*; ";

/// The type of each argument: in C++, and as Java's `Class.forName` has it.
fn types(problem: &Problem) -> Vec<[&'static str; 2]> {
    let board = match problem.input.cells() {
        Cells::Strings => ["std::vector<std::string>", "[Ljava.lang.String;"],
        Cells::Characters => ["std::vector<std::vector<char>>", "[[C"],
        _ => ["std::vector<std::vector<int>>", "[[I"],
    };
    let other =
        |fields: &[_]| if fields.len() > 1 { ["std::vector<int>", "[I"] } else { ["int", "I"] };
    [board].into_iter().chain(problem.input.header().map(other)).collect()
}

/// Fails for a language that has no harness. Otherwise gives what a compiler would say, if
/// `source` plainly lacks the function.
pub(super) fn check(
    function: &Function,
    language: Language,
    source: &str,
) -> Result<Option<String>> {
    let (site, name, arguments) =
        (function.site.name(), &function.name, function.arguments.join(", "));
    let is_method = match language {
        Language::Python | Language::Cpp => function.site == Site::Leetcode,
        Language::Java => true,
        Language::JavaScript => false,
        Language::C | Language::Kotlin | Language::Rust | Language::Go => bail!(
            "a function for {site} can be judged in Python, Java, C++ and JavaScript, but not {}\n\
             A whole program can read the arguments as JSON, one to a line, and print the value: \
             talchul judge PROBLEM -- COMMAND",
            language.name()
        ),
    };
    let has =
        |word: &str| source.split(|c: char| !c.is_alphanumeric() && c != '_').any(|it| it == word);
    let place = if is_method { "as a method of `class Solution`" } else { "outside any class" };
    Ok((!has(name) || (is_method && !has("Solution")))
        .then(|| format!("The file must define {name}({arguments}) {place}, as {site} has it.\n")))
}

impl Build<'_> {
    pub(super) fn function(
        &self,
        problem: &Problem,
        function: &Function,
        language: Language,
    ) -> Result<Steps> {
        let (name, site) = (&*function.name, function.site);
        let script = |(check, mut start): Steps, file, text| {
            // The harness takes the place of the script, and is told where that is.
            start.args.insert(start.args.len() - 1, self.save(file, text)?.into());
            Ok((check, start.args([site.name(), name, VALUE_FILE])))
        };
        match language {
            Language::Python => {
                script(self.python()?, "talchul_call.py", include_str!("harness/call.py"))
            }
            Language::JavaScript => {
                script(self.javascript()?, "talchul_call.cjs", include_str!("harness/call.cjs"))
            }
            Language::Java => self.java_method(problem, function),
            _ => {
                self.save("main.cpp", self.source)?;
                let (compile, start) = Build { source: include_str!("harness/call.cpp"), ..*self }
                    .cpp("talchul_call.cpp")?;
                let types: Vec<_> = types(problem).into_iter().map(|[cpp, _]| cpp).collect();
                let compile = compile.arg(format!("-DTALCHUL_ARGUMENTS={}", types.join(",")));
                let compile = match site {
                    Site::Leetcode => compile
                        .arg("-DTALCHUL_LEETCODE")
                        .arg(format!("-DTALCHUL_FUNCTION=Solution().{name}")),
                    Site::Programmers => compile.arg(format!("-DTALCHUL_FUNCTION={name}")),
                };
                Ok((compile, start.arg(VALUE_FILE)))
            }
        }
    }

    fn java_method(&self, problem: &Problem, function: &Function) -> Result<Steps> {
        let imports = if function.site == Site::Leetcode { LEETCODE_IMPORTS } else { "" };
        // An editor adds a package, which the site would not have.
        let is_package = |line: &str| line.trim_start().starts_with("package ");
        let lines = self
            .source
            .split_inclusive('\n')
            .map(|line| if is_package(line) { "\n" } else { line });
        let file = JavaNames::of(self.source).public.unwrap_or("Solution".into());
        let files = [
            (format!("{file}.java"), [imports].into_iter().chain(lines).collect()),
            ("talchul/Call.java".into(), include_str!("harness/Call.java").to_owned()),
            ("talchul/Pair.java".into(), include_str!("harness/Pair.java").to_owned()),
        ];
        let (compile, start) = self.javac(&files, "talchul.Call")?;
        let types = types(problem).into_iter().map(|[_, java]| java);
        Ok((compile, start.args([&function.name, VALUE_FILE]).args(types)))
    }
}
