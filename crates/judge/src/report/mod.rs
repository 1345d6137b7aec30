//! The judge's report on one program: the verdict, the failing input, both outputs, the routes and
//! the cause.
//!
//! A [`JudgeReport`] has three forms: a document for people (this file), one line of JSON (`json`),
//! and a web page that replays the failure (`replay.rs`). A [`Gradebook`] sums up the reports of
//! many students. Nothing here runs a program or draws a conclusion; it only puts a [`Finding`]
//! into words.

mod browser;
mod causes;
mod evidence;
mod excerpt;
mod gradebook;
mod grids;
mod header;
mod hints;
mod json;
mod progress;
mod replay;
mod routes;
mod verdict;

use talchul_report::document::{Document, Line, Style};
use talchul_report::say;
use talchul_report::text::safe_lines;

use crate::finding::{Behind, Finding};
use crate::job::Job;
use crate::run::Verdict;
use crate::test::Test;
use causes::CauseNote;
pub(crate) use excerpt::{Excerpt, excerpt};
pub use gradebook::{Gradebook, GradebookRow};
pub use replay::Pictures;

/// A finding, with all that is needed to report it.
#[derive(Clone, Copy, Debug)]
pub struct JudgeReport<'a> {
    /// What was judged, and in which language to report.
    pub job: &'a Job,
    /// What the judge found.
    pub finding: &'a Finding,
    /// The command that repeats the judging.
    pub command: &'a str,
    /// The name of the file that the counterexample was saved in, if it was saved.
    pub saved: Option<&'a str>,
}

impl<'a> JudgeReport<'a> {
    /// The report for people.
    pub fn document(&self) -> Document {
        let mut document = Document::new();
        self.add_header(&mut document);
        self.add_finding(&mut document);
        for hint in &self.finding.hints {
            if hint.is_warning() {
                CauseNote::of_hint(self.job, hint).add_to(&mut document);
            }
        }

        let heading = say!(self.job.lang, "To repeat this run", "다시 실행하려면");
        document.listing(heading, format!("{}\n", safe_lines(self.command)));
        document
    }

    /// Adds the verdict, its evidence and its causes. If the judge worked around this failure and
    /// judged the program again, the second finding follows in the same form.
    fn add_finding(&self, document: &mut Document) {
        let causes = causes::of_finding(self.job, self.finding);
        document.blank();
        self.add_verdict_and_evidence(document, &causes);

        for cause in &causes {
            cause.add_to(document);
        }
        // A wrong table with its first wrong cell is a lead already.
        if causes.is_empty()
            && self.finding.explanation.wrong_table.is_none()
            && let Some(note) = CauseNote::unknown(self.job, self.finding.verdict())
        {
            note.add_to(document);
        }

        if let Some(behind) = &self.finding.behind {
            document.blank();
            document.heading(self.heading_of_behind(&behind.workarounds));
            self.report_on(behind).add_finding(document);
        }
    }

    fn add_verdict_and_evidence(&self, document: &mut Document, causes: &[CauseNote]) {
        let finding = self.finding;
        let lang = self.job.lang;
        let verdict = finding.verdict();
        let name = format!("{} ({verdict})", verdict::name_of(verdict, lang));
        let headline = Line::styled(style_of(verdict), name);

        if let Some(failure) = &finding.counterexample {
            document.paragraph(headline.then(": ").then(self.origin_of(failure)));
            self.add_evidence(document, &failure.trial);
            // One screen has room for the routes or for a cause's listing, but not for both.
            let has_listing = causes.iter().any(|cause| !cause.listing.is_empty());
            if finding.behind.is_none() && !has_listing {
                match &failure.trial.test {
                    Test::Escape(test) => self.add_routes(document, test, failure),
                    Test::Grid(test) => self.add_grid_picture(document, test, failure),
                }
            }
        } else if let Some(output) = &finding.compiler_output {
            document.paragraph(headline);
            document.blank();
            document.preformatted(excerpt(output, Excerpt::COMPILER_OUTPUT, lang));
        } else if let Some(hindrance) = &finding.hindrance {
            self.add_why_no_verdict(document, hindrance);
        } else if verdict == Verdict::Undecided {
            document.paragraph(headline.then(": ").then(self.summary_of_timeout()));
        } else {
            document.paragraph(headline.then(": ").then(self.summary_of_pass()));
        }
    }

    /// The report on the second finding, which this report's failure had hidden.
    fn report_on(&self, behind: &'a Behind) -> Self {
        Self {
            finding: &behind.finding,
            saved: None,
            ..*self
        }
    }
}

/// The style in which a verdict is shown.
fn style_of(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Accepted => Style::Good,
        Verdict::Undecided => Style::Caution,
        _ => Style::Bad,
    }
}
