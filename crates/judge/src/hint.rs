//! A hint is a likely cause of a failure, or a warning about a program. Unlike a named mistake, a
//! hint does not come from comparing the program with a simulated solution.
//!
//! Most hints come from a file in `diagnosis/kinds`. The runner adds the hints about building the
//! program.

/// A likely cause of a failure, or a warning about the program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint {
    /// The program prints more than the answer.
    DebugOutput,
    /// The program prints nothing.
    NoOutput,
    /// The program misspells a word of the answer. The string is the right spelling.
    Misspelled(String),
    /// The answers lack a prefix such as `Case #1:`. The string is the prefix of the first answer.
    NoPrefix(String),
    /// The output has a character that cannot be seen, such as a byte order mark.
    InvisibleMark,
    /// The program reads a file instead of standard input.
    MissingFile,
    /// A recursion went too deep.
    StackOverflow,
    /// The program uses an index outside an array.
    OutOfBounds,
    /// The program exits with this code, and prints no error.
    ExitCode(i32),
    /// The program waits for something, and uses hardly any CPU time.
    Waits,
    /// The search visits the same positions again and again.
    TooMuchWork,
    /// The program is slow only because the board has this many sources of water.
    ManySources(usize),
    /// Even the smallest input takes too much memory.
    LargeArrays,
    /// The first line of the answer is right, and the route after it is not.
    BadRoute,
    /// Each case of the input passes alone, but together they fail.
    StateBetweenCases,
    /// A function fails only after other calls in the same process.
    StateBetweenCalls,
    /// The program fails only on boards that are not square.
    OnlyNonSquare,
    /// The program failed on an input once, and passed on it another time.
    Flaky,
    /// The program passes, but an online judge will not start a Java class with its name.
    JavaName,
    /// The program compiles only under this language standard.
    Standard(String),
    /// The program needs another file in the same folder.
    SeveralFiles,
    /// The program passes, but comes close to the limit on time or memory.
    NearLimit,
    /// The online judge builds with sanitizers (run-time checks for undefined behaviour), and the
    /// compiler on this computer has none.
    NoSanitizers,
}

impl Hint {
    /// The name of the hint in JSON and in a gradebook.
    pub(crate) fn id(&self) -> &'static str {
        match self {
            Self::DebugOutput => "debug-output",
            Self::NoOutput => "no-output",
            Self::Misspelled(_) => "misspelled",
            Self::MissingFile => "file-not-found",
            Self::StackOverflow => "stack-overflow",
            Self::OutOfBounds => "out-of-bounds",
            Self::ExitCode(_) => "exit-code",
            Self::Waits => "waits",
            Self::TooMuchWork => "too-much-work",
            Self::ManySources(_) => "many-sources",
            Self::LargeArrays => "large-arrays",
            Self::BadRoute => "bad-route",
            Self::StateBetweenCases => "state-between-cases",
            Self::StateBetweenCalls => "state-between-calls",
            Self::NoSanitizers => "no-sanitizers",
            Self::OnlyNonSquare => "only-oblong-boards",
            Self::Flaky => "unsteady",
            Self::JavaName => "java-name",
            Self::NoPrefix(_) => "no-prefix",
            Self::InvisibleMark => "invisible-mark",
            Self::Standard(_) => "other-standard",
            Self::SeveralFiles => "several-files",
            Self::NearLimit => "near-limit",
        }
    }

    /// Whether this is a warning about the program, and not the cause of a failure.
    pub(crate) fn is_warning(&self) -> bool {
        matches!(
            self,
            Self::Flaky
                | Self::JavaName
                | Self::Standard(_)
                | Self::SeveralFiles
                | Self::NearLimit
                | Self::NoSanitizers
        )
    }
}
