//! Solutions that are one function, as some sites take them.
//!
//! The user's file keeps its lines, and a harness in its language calls it. The value goes to a
//! file, so that nothing that the function prints can spoil it.

use std::env;
use std::ffi::OsString;

use anyhow::Result;

use super::build::{Build, Built, Refused};
use super::source::java_solution_class;
use talchul_core::problem::{Cells, Function, Problem, Site};
use talchul_judge::Language;
use talchul_judge::function::submitted;

/// In the working folder of each run.
pub(super) const VALUE_FILE: &str = "talchul-value";

/// What LeetCode imports unasked. It goes on the first line, so that line numbers stay.
const LEETCODE_IMPORTS: &str = "import java.util.*; import java.util.function.*; \
     import java.util.stream.*; import java.util.concurrent.*; \
     import java.util.concurrent.atomic.*; import java.util.concurrent.locks.*; \
     import java.io.*; import java.math.*; import java.text.*; import talchul.*; ";

/// The type of each argument: as the harness for C++ names it, and as Java's `Class.forName` has it.
fn types(problem: &Problem) -> Vec<[&'static str; 2]> {
    let board = match problem.input.cells() {
        Cells::Strings => ["Strings", "[Ljava.lang.String;"],
        Cells::Characters => ["CharacterRows", "[[C"],
        _ => ["NumberRows", "[[I"],
    };
    let other = |fields: &[_]| {
        if fields.len() > 1 {
            ["Numbers", "[I"]
        } else {
            ["Number", "I"]
        }
    };
    [board]
        .into_iter()
        .chain(problem.input.header().map(other))
        .collect()
}

impl Build<'_> {
    pub(super) fn function(
        &self,
        problem: &Problem,
        function: &Function,
        language: Language,
    ) -> Result<Built> {
        let submitted = submitted(problem, self.source);
        let region = Build {
            source: &submitted,
            ..*self
        };
        let built = region.with_harness(problem, function, language);
        // To run it in the editor, people write `static class Solution`, which compiles only
        // inside the class around the region.
        if language == Language::Java
            && submitted != self.source
            && submitted.contains("static class Solution")
            && built.as_ref().is_err_and(anyhow::Error::is::<Refused>)
            && let Ok(whole) = self.with_harness(problem, function, language)
        {
            return Ok(whole);
        }
        built
    }

    fn with_harness(
        &self,
        problem: &Problem,
        function: &Function,
        language: Language,
    ) -> Result<Built> {
        let script = |built: Built, file, text| {
            // The harness takes the place of the script, and is told where that is.
            let harness = self.save(file, text)?;
            let words = [function.site.name(), &function.name, VALUE_FILE];
            Ok(built.map(|line| line.before_last(&harness).args(words)))
        };
        match language {
            Language::Python | Language::PyPy => script(
                self.python()?,
                "talchul_call.py",
                include_str!("harness/call.py"),
            ),
            Language::JavaScript => {
                let packages = self.node_packages()?;
                let built = self
                    .javascript()?
                    .map(|line| line.env("NODE_PATH", &packages));
                script(built, "talchul_call.cjs", include_str!("harness/call.cjs"))
            }
            Language::Java => self.java_method(problem, function),
            _ => self.cpp_function(problem, function),
        }
    }

    /// Where Node would look for a package, such as lodash, from the user's own file or from the
    /// current folder. `grade` builds a copy, so only the latter serves a class.
    fn node_packages(&self) -> Result<OsString> {
        let mut folders: Vec<_> = self
            .path
            .ancestors()
            .skip(1)
            .map(|folder| folder.join("node_modules"))
            .collect();
        for folder in env::current_dir().unwrap_or_default().ancestors() {
            let packages = folder.join("node_modules");
            // A link may be a student's, and lead to files that must stay closed.
            if let Some(sandbox) = self.wishes.sandbox
                && !packages.is_symlink()
            {
                sandbox.confinement.admit(&packages);
            }
            folders.push(packages);
        }
        folders.extend(env::split_paths(
            &env::var_os("NODE_PATH").unwrap_or_default(),
        ));
        folders.retain(|folder| folder.is_dir());
        Ok(env::join_paths(folders)?)
    }

    fn cpp_function(&self, problem: &Problem, function: &Function) -> Result<Built> {
        self.save(self.copy, self.source)?;
        self.save("talchul_call.cpp", include_str!("harness/call.cpp"))?;
        let argument = |(nth, [cpp, _]): (usize, [&str; 2])| {
            format!("talchul::argument<talchul::{cpp},{nth}>()")
        };
        let arguments: Vec<_> = types(problem)
            .into_iter()
            .enumerate()
            .map(argument)
            .collect();
        let object = if function.site == Site::Leetcode {
            "Solution()."
        } else {
            ""
        };
        let call = format!(
            "-DTALCHUL_CALL={object}{}({})",
            function.name,
            arguments.join(",")
        );
        let count = format!("-DTALCHUL_ARGUMENTS={}", arguments.len());

        let mut inputs = vec![&*call, &count, "talchul_call.cpp"];
        if matches!(problem.output.win.as_str(), "true" | "false") {
            inputs.push("-DTALCHUL_BOOLEAN");
        }
        let built = match function.site {
            Site::Leetcode => {
                inputs.push("-DTALCHUL_LEETCODE");
                self.leetcode_cpp(&inputs)?
            }
            Site::Programmers => self.c_family(Language::Cpp, &inputs)?,
        };
        Ok(built.map(|line| line.arg(VALUE_FILE)))
    }

    fn java_method(&self, problem: &Problem, function: &Function) -> Result<Built> {
        // An editor adds a package, which the site would not have.
        let is_package = |line: &str| line.trim_start().starts_with("package ");
        let lines = self.source.split_inclusive('\n');
        let mut source: String = lines
            .map(|line| if is_package(line) { "\n" } else { line })
            .collect();
        if function.site == Site::Leetcode {
            source = LEETCODE_IMPORTS.to_owned() + &source.replace("javafx.util.", "talchul.");
        }
        self.save(self.copy, &source)?;
        self.save("talchul/Call.java", include_str!("harness/Call.java"))?;
        self.save("talchul/Pair.java", include_str!("harness/Pair.java"))?;
        let built = self.java("talchul.Call", &["talchul/Call.java", "talchul/Pair.java"])?;
        let class = java_solution_class(self.source);
        let types = || types(problem).into_iter().map(|[_, java]| java);
        Ok(built.map(|line| {
            line.args([&class, &function.name, VALUE_FILE])
                .args(types())
        }))
    }
}
