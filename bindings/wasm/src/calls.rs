//! The table of the calls that the web app can make.
//!
//! Each row gives a call's name, the types of its arguments and its reply, and the function that
//! answers it. Both the dispatcher and the app's TypeScript interface `JsonCalls` are made from
//! this table, so they cannot disagree. After changing it, generate the types again as
//! `typescript.rs` describes.

use anyhow::Result;
use serde::Deserialize;
use talchul_core::generate::OrderFields;
use talchul_render::PanelDrawing;

use crate::context::CallContext;
use crate::json::{NoArgs, to_json};
use crate::{debug, drafts, make, play};

/// Defines the enum `Call` with its dispatcher and, for the generator of types, `declare_calls`.
macro_rules! calls {
    ($(#[doc = $doc:literal] $name:ident($args:ty) -> $reply:ty = $handler:path;)*) => {
        /// A request. In JSON it is an object whose only key is the call's name.
        #[derive(Debug, Deserialize)]
        #[expect(non_camel_case_types, reason = "each variant is spelled as in JSON")]
        pub(crate) enum Call {
            $(#[doc = $doc] $name($args),)*
        }

        impl Call {
            /// Makes the call, and returns its reply as JSON.
            pub(crate) fn answer(&self, context: &CallContext<'_>) -> Result<String> {
                match self {
                    $(Self::$name(args) => {
                        let reply: $reply = $handler(args, context)?;
                        Ok(to_json(&reply)?)
                    })*
                }
            }
        }

        /// Adds every call to the generated TypeScript.
        #[cfg(test)]
        pub(crate) fn declare_calls(file: &mut crate::typescript::TypeScriptFile) {
            $(file.add_call::<$args, $reply>(stringify!($name), $doc.trim());)*
        }
    };
}

calls! {
    /// Returns the boards' colours, and the piece for each map symbol.
    art(NoArgs) -> play::Art = play::art;
    /// Returns the texts of the built-in levels.
    built_in(NoArgs) -> Vec<&str> = play::built_in;
    /// Returns what a player is told about a level.
    describe(play::DescribeArgs) -> play::Description = play::describe;
    /// Returns the position after a route, and the moves that could come next.
    play(play::PlayArgs) -> play::GameView = play::play;
    /// Solves the position after a route.
    outlook(play::OutlookArgs) -> play::GameOutlook = play::outlook;
    /// Returns a replay of a route that a player has shared.
    watch(play::WatchArgs) -> PanelDrawing = play::watch;

    /// Converts a level from JSON to TOML, unless that would lose something.
    editable(make::TextArgs) -> String = drafts::editable;
    /// Returns the lines of a draft, if it is JSON Lines with several levels.
    split(drafts::DraftArgs) -> Option<Vec<String>> = drafts::split;
    /// Reads a draft, and returns everything that the editor shows about it.
    examine(drafts::ExamineArgs) -> drafts::Examined = drafts::examine;
    /// Changes a draft as little as possible to match a sketch. The reply is null if it cannot.
    edit(drafts::EditArgs) -> Option<String> = drafts::edit;
    /// Returns a draft without the generator's notes, if they no longer fit the level.
    without_stale_findings(drafts::DraftArgs) -> String = drafts::without_stale_findings;

    /// Returns every level of a text, each as a line of JSON.
    read(make::TextArgs) -> Vec<String> = make::read;
    /// Draws a sketch, even if it is not a valid level yet.
    draw(make::DrawArgs) -> make::SketchDrawing = make::draw;
    /// Analyzes a level.
    analyze(make::AnalyzeArgs) -> make::LevelAnalysis = make::analyze;
    /// Generates one level that meets an order.
    generate(OrderFields) -> make::GeneratedLevel = make::generate;

    /// Returns the built-in problems, grouped by the idea that they practise.
    problems(NoArgs) -> Vec<debug::ProblemGroup> = debug::problems;
    /// Returns a problem's statement.
    statement(debug::ProblemArgs) -> debug::ProblemStatement = debug::statement;
    /// Returns the answer to a problem's input, with replays of the search that finds it.
    explain(debug::ExplainArgs) -> debug::ExplainedAnswer = debug::explain;
    /// Returns the name, the input and the answer of each of a problem's fixed tests.
    suite(debug::ProblemArgs) -> Vec<(String, String, String)> = debug::suite;
}
