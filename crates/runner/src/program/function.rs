//! Builds solutions that are a single function, as the online judges LeetCode and Programmers
//! require.
//!
//! A harness is a small program of ours in the solution's own language. It reads the arguments and
//! calls the function. The user's file keeps its line numbers, so that messages point at the right
//! line. The harness writes the returned value to a file, so that the value stays separate from
//! anything that the function prints.

use std::env;
use std::ffi::OsString;

use anyhow::Result;
use talchul_core::problem::{ArgumentType, Function, FunctionSite, ProblemInfo, ReturnType};
use talchul_judge::Language;
use talchul_judge::function::submitted;

use super::build::{Build, CompileError, Runnable};
use super::languages::java_solution_class;

/// The file to which a harness writes the returned values, in the working folder of each run.
pub(super) const VALUE_FILE: &str = "talchul-value";

/// The packages that LeetCode imports into every Java solution. They are put on the source's first
/// line, without a line break, so that its line numbers stay the same.
const LEETCODE_JAVA_IMPORTS: &str = "import java.util.*; import java.util.function.*; \
     import java.util.stream.*; import java.util.concurrent.*; \
     import java.util.concurrent.atomic.*; import java.util.concurrent.locks.*; \
     import java.io.*; import java.math.*; import java.text.*; import talchul.*; ";

/// The name of a type in `harness/call.cpp`.
fn cpp_name(argument_type: ArgumentType) -> &'static str {
    match argument_type {
        ArgumentType::Number => "Number",
        ArgumentType::Numbers => "Numbers",
        ArgumentType::NumberRows => "NumberRows",
        ArgumentType::Strings => "Strings",
        ArgumentType::CharacterRows => "CharacterRows",
    }
}

/// The name of a type in the notation of Java's `Class.forName`.
fn java_name(argument_type: ArgumentType) -> &'static str {
    match argument_type {
        ArgumentType::Number => "I",
        ArgumentType::Numbers => "[I",
        ArgumentType::NumberRows => "[[I",
        ArgumentType::Strings => "[Ljava.lang.String;",
        ArgumentType::CharacterRows => "[[C",
    }
}

impl Build<'_> {
    /// Builds a solution that is a `function`.
    ///
    /// An editor's plug-in may mark with comments the region of the file that it submits to the
    /// online judge. Then only that region is built.
    pub(super) fn function(
        &self,
        problem: &ProblemInfo,
        function: &Function,
        language: Language,
    ) -> Result<Runnable> {
        let region = submitted(problem, self.source);
        let region_build = Build {
            source: &region,
            ..*self
        };
        let result = region_build.with_harness(function, language);

        // To run a solution in their editor, people write `static class Solution`. That compiles
        // only inside the class around the region, so the whole file is tried next.
        let was_rejected = result
            .as_ref()
            .is_err_and(anyhow::Error::is::<CompileError>);
        let needs_outer_class = language == Language::Java
            && region != self.source
            && region.contains("static class Solution");
        if was_rejected
            && needs_outer_class
            && let Ok(whole_file) = self.with_harness(function, language)
        {
            return Ok(whole_file);
        }
        result
    }

    /// Builds the source together with the harness for `language`.
    fn with_harness(&self, function: &Function, language: Language) -> Result<Runnable> {
        match language {
            Language::Python | Language::PyPy => self.python_function(function),
            Language::JavaScript => self.javascript_function(function),
            Language::Java => self.java_method(function),
            // Only C++ is left, since the other languages are refused before the build begins.
            _ => self.cpp_function(function),
        }
    }

    fn python_function(&self, function: &Function) -> Result<Runnable> {
        let runnable = self.python()?;
        let harness = self.save("talchul_call.py", include_str!("harness/call.py"))?;
        Ok(runnable.map_commands(|command| {
            command
                .wrap_script(&harness)
                .args(script_harness_arguments(function))
        }))
    }

    fn javascript_function(&self, function: &Function) -> Result<Runnable> {
        let node_path = self.node_path()?;
        let runnable = self.javascript()?;
        let harness = self.save("talchul_call.cjs", include_str!("harness/call.cjs"))?;
        Ok(runnable.map_commands(|command| {
            command
                .env("NODE_PATH", &node_path)
                .wrap_script(&harness)
                .args(script_harness_arguments(function))
        }))
    }

    /// Returns a value for `NODE_PATH` with which the harness finds packages such as lodash.
    ///
    /// It lists the folders in which Node would look from the user's own file, and then from the
    /// current folder. The command `grade` builds from a copy in a temporary folder, so there only
    /// the current folder helps.
    fn node_path(&self) -> Result<OsString> {
        let mut folders = Vec::new();
        for folder in self.original.ancestors().skip(1) {
            folders.push(folder.join("node_modules"));
        }

        for folder in env::current_dir().unwrap_or_default().ancestors() {
            let packages = folder.join("node_modules");
            // A link may have been made by a student, and lead to files that must stay unreadable.
            if let Some(sandbox) = self.options.sandbox
                && !packages.is_symlink()
            {
                sandbox.confinement.allow(&packages);
            }
            folders.push(packages);
        }

        let inherited = env::var_os("NODE_PATH").unwrap_or_default();
        folders.extend(env::split_paths(&inherited));
        folders.retain(|folder| folder.is_dir());
        Ok(env::join_paths(folders)?)
    }

    /// Compiles `harness/call.cpp`, which includes the solution. Macros tell the harness how to
    /// call the solution.
    fn cpp_function(&self, function: &Function) -> Result<Runnable> {
        self.save(self.copy_name, self.source)?;
        self.save("talchul_call.cpp", include_str!("harness/call.cpp"))?;

        let call_flag = format!("-DTALCHUL_CALL={}", cpp_call(function));
        let count_flag = format!("-DTALCHUL_ARGUMENTS={}", function.argument_types.len());
        let mut inputs = vec![call_flag.as_str(), &count_flag, "talchul_call.cpp"];
        match function.returns {
            ReturnType::Number => inputs.push("-DTALCHUL_NUMBER"),
            ReturnType::Boolean => inputs.push("-DTALCHUL_BOOLEAN"),
            ReturnType::Any => {}
        }

        let runnable = match function.site {
            FunctionSite::Leetcode => {
                inputs.push("-DTALCHUL_LEETCODE");
                self.leetcode_cpp(&inputs)?
            }
            FunctionSite::Programmers => self.c_family(Language::Cpp, &inputs)?,
        };
        Ok(runnable.map_commands(|command| command.arg(VALUE_FILE)))
    }

    /// Compiles the solution with `harness/Call.java`, which calls it through reflection.
    fn java_method(&self, function: &Function) -> Result<Runnable> {
        // An editor adds a `package` line, which the solution would not have on the site.
        let mut source = without_package_line(self.source);
        if function.site == FunctionSite::Leetcode {
            // LeetCode provides JavaFX's `Pair`, which most JDKs lack. Ours takes its place.
            let with_our_pair = source.replace("javafx.util.", "talchul.");
            source = format!("{LEETCODE_JAVA_IMPORTS}{with_our_pair}");
        }
        self.save(self.copy_name, &source)?;
        self.save("talchul/Call.java", include_str!("harness/Call.java"))?;
        self.save("talchul/Pair.java", include_str!("harness/Pair.java"))?;
        let runnable = self.java("talchul.Call", &["talchul/Call.java", "talchul/Pair.java"])?;

        let class = java_solution_class(self.source);
        let mut arguments = vec![class.as_str(), &function.name, VALUE_FILE];
        for &argument_type in &function.argument_types {
            arguments.push(java_name(argument_type));
        }
        Ok(runnable.map_commands(|command| command.args(&arguments)))
    }
}

/// The arguments that `call.py` and `call.cjs` take after the path of the solution.
fn script_harness_arguments(function: &Function) -> [&str; 3] {
    [function.site.name(), &function.name, VALUE_FILE]
}

/// Returns the C++ expression that calls the solution, with the arguments that the harness reads.
fn cpp_call(function: &Function) -> String {
    let mut arguments = Vec::new();
    for (index, &argument_type) in function.argument_types.iter().enumerate() {
        let type_name = cpp_name(argument_type);
        arguments.push(format!("talchul::argument<talchul::{type_name},{index}>()"));
    }
    let receiver = match function.site {
        FunctionSite::Leetcode => "Solution().",
        FunctionSite::Programmers => "",
    };
    format!("{receiver}{}({})", function.name, arguments.join(","))
}

/// Blanks the `package` line of a Java source, so that the other lines keep their numbers.
fn without_package_line(source: &str) -> String {
    let mut text = String::new();
    for line in source.split_inclusive('\n') {
        if line.trim_start().starts_with("package ") {
            text.push('\n');
        } else {
            text.push_str(line);
        }
    }
    text
}
