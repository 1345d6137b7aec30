//! Solutions that are one function, as some sites take them.
//!
//! The user's file keeps its lines, and a harness in its language calls it. The value goes to a
//! file, so that nothing that the function prints can spoil it.

use anyhow::Result;

use super::build::{Build, Built};
use crate::judge::Language;
use crate::problem::{Cells, Function, Problem, Site};

/// In the working folder of each run.
pub(super) const VALUE_FILE: &str = "talchul-value";

/// It goes on the first line, so that line numbers stay.
const LEETCODE_IMPORTS: &str = "import java.util.*; import java.util.function.*; \
     import java.util.stream.*; import java.math.*; import talchul.*; ";

/// The type of each argument: as the harness for C++ names it, and as Java's `Class.forName` has it.
fn types(problem: &Problem) -> Vec<[&'static str; 2]> {
    let board = match problem.input.cells() {
        Cells::Strings => ["Strings", "[Ljava.lang.String;"],
        Cells::Characters => ["CharacterRows", "[[C"],
        _ => ["NumberRows", "[[I"],
    };
    let other = |fields: &[_]| if fields.len() > 1 { ["Numbers", "[I"] } else { ["Number", "I"] };
    [board].into_iter().chain(problem.input.header().map(other)).collect()
}

impl Build<'_> {
    pub(super) fn function(
        &self,
        problem: &Problem,
        function: &Function,
        language: Language,
    ) -> Result<Built> {
        let (name, site) = (&*function.name, function.site);
        let script = |built: Built, file, text| {
            // The harness takes the place of the script, and is told where that is.
            let harness = self.save(file, text)?;
            Ok(built.map(|line| line.before_last(&harness).args([site.name(), name, VALUE_FILE])))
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
                self.save("talchul_call.cpp", include_str!("harness/call.cpp"))?;
                let argument = |(nth, [cpp, _]): (usize, [&str; 2])| {
                    format!("talchul::argument<talchul::{cpp},{nth}>()")
                };
                let arguments: Vec<_> =
                    types(problem).into_iter().enumerate().map(argument).collect();
                let (class, flag) = match site {
                    Site::Leetcode => ("Solution().", "-DTALCHUL_LEETCODE"),
                    Site::Programmers => ("", "-UTALCHUL_LEETCODE"),
                };
                let call = format!("-DTALCHUL_CALL={class}{name}({})", arguments.join(","));
                Ok(self
                    .c_family(language, &[flag, &call, "talchul_call.cpp"])?
                    .map(|line| line.arg(VALUE_FILE)))
            }
        }
    }

    fn java_method(&self, problem: &Problem, function: &Function) -> Result<Built> {
        let imports = if function.site == Site::Leetcode { LEETCODE_IMPORTS } else { "" };
        // An editor adds a package, which the site would not have.
        let is_package = |line: &str| line.trim_start().starts_with("package ");
        let lines = self
            .source
            .split_inclusive('\n')
            .map(|line| if is_package(line) { "\n" } else { line });
        self.save(self.copy, &[imports].into_iter().chain(lines).collect::<String>())?;
        self.save("talchul/Call.java", include_str!("harness/Call.java"))?;
        self.save("talchul/Pair.java", include_str!("harness/Pair.java"))?;
        let built = self.java("talchul.Call", &["talchul/Call.java", "talchul/Pair.java"])?;
        let types = || types(problem).into_iter().map(|[_, java]| java);
        Ok(built.map(|line| line.args([&function.name, VALUE_FILE]).args(types())))
    }
}
