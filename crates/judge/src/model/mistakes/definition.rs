//! The parts of the definition of a known mistake.
//!
//! Definitions are constants. So the compiler rejects one that lacks a text, or whose text has an
//! unknown placeholder. Their examples exist only in a build for tests.

use talchul_core::level::{Cell, Letter};
use talchul_core::rules::Move;
use talchul_report::Template;

use super::detail::Detail;
use super::{Context, KnownBug, Mistake};
use crate::model::bug::{Bug, Tilts};
use crate::model::move_orders;

/// Everything that the judge knows about one mistake.
pub(super) struct Definition {
    /// The name of the mistake, which is different for each definition.
    pub(super) id: &'static str,
    /// Two sentences in English and two in Korean: what the program does, and how to correct it.
    pub(super) text: Template,
    /// The forms that the mistake takes in programs.
    pub(super) forms: &'static [Form],
    /// At least one example for `text`, and one for each form that has a text of its own.
    #[cfg(test)]
    pub(super) examples: &'static [Example],
}

/// One way in which a mistake appears in programs: the bugs that simulate it, and the problems in
/// which a program can have those bugs.
pub(super) struct Form {
    kind: Kind,
    /// Whether a program for this problem, in this language, can have the bugs.
    applies: fn(&Context) -> bool,
    bugs: Bugs,
    /// A text that describes this form better than the text of its definition does.
    pub(super) own_text: Option<&'static Template>,
    /// Whether a program's answer can depend on the order in which it tries its moves.
    depends_on_move_order: bool,
}

/// Whether the suite has tests that were made for a bug. The [parent module](super) says more.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// The bug gets tests of its own.
    Main,
    /// The bug gets no tests of its own, and is only tried to explain a failure.
    Variant,
}

/// The bugs of one form: a plain list, or a family with one bug for each value of a parameter.
///
/// The text of a family can mention the parameter. Its template must list the variables that are
/// named here, in this order.
#[derive(Clone, Copy)]
pub(super) enum Bugs {
    /// Exactly these bugs. Their text has no variable.
    List(&'static [Bug]),
    /// One bug for each move that the problem's rules have. The variable is `direction`.
    EachMoveOfProblem(fn(Move) -> Bug),
    /// One bug for each of these moves. The variable is `direction`.
    EachListedMove(&'static [Move], fn(Move) -> Bug),
    /// One bug for each of these sides of the board. The variable is `line`, as in "first row".
    EachSide(&'static [Move], fn(Move) -> Bug),
    /// One bug for each set of one or two tilts. The variable is `directions`.
    EachOneOrTwoTilts(fn(Tilts) -> Bug),
    /// The one bug for the set of all four tilts. The variable is `directions`.
    AllTilts(fn(Tilts) -> Bug),
    /// One [`Bug::Limit`] for each of these numbers. The variable is `limit`.
    EachLimit(&'static [u32]),
    /// One bug for each letter that has a door. The variables are `door_symbol` and `key_symbol`.
    EachDoor(fn(Letter) -> Bug),
}

/// An input on which a program with the mistake gives a known wrong answer.
#[cfg(test)]
pub(super) struct Example {
    /// The name of a built-in problem.
    pub(super) problem: &'static str,
    /// An input of that problem, with `/` in place of each line break.
    pub(super) input: &'static str,
    /// The correct answer.
    pub(super) right: &'static str,
    /// The answer of a program with the mistake, for at least one order of its moves.
    pub(super) wrong: &'static str,
}

impl Definition {
    /// The bugs of this `kind` that simulate the mistake in `context`.
    pub(super) fn bugs(&'static self, kind: Kind, context: &Context) -> Vec<KnownBug> {
        let mut bugs = Vec::new();
        for form in self.forms {
            if form.kind != kind || !(form.applies)(context) {
                continue;
            }
            form.bugs.for_each(context, |bug, detail| {
                bugs.push(KnownBug {
                    bug,
                    mistake: Mistake {
                        id: self.id,
                        text: form.own_text.unwrap_or(&self.text),
                        detail,
                    },
                    depends_on_move_order: form.depends_on_move_order,
                });
            });
        }
        bugs
    }
}

impl Form {
    /// A form whose `bugs` are [main bugs](Kind::Main). They get tests of their own in each problem
    /// to which it `applies`.
    pub(super) const fn with_tests(applies: fn(&Context) -> bool, bugs: Bugs) -> Self {
        Self {
            kind: Kind::Main,
            applies,
            bugs,
            own_text: None,
            depends_on_move_order: false,
        }
    }

    /// A form whose `bugs` are [variants](Kind::Variant). They get no tests of their own, and are
    /// only tried to explain a failure.
    pub(super) const fn without_tests(applies: fn(&Context) -> bool, bugs: Bugs) -> Self {
        Self {
            kind: Kind::Variant,
            ..Self::with_tests(applies, bugs)
        }
    }

    /// The same form, explained by `text` in place of the text of its definition.
    pub(super) const fn with_text(self, text: &'static Template) -> Self {
        Self {
            own_text: Some(text),
            ..self
        }
    }

    /// The same form, for bugs whose answer can depend on the order in which moves are tried.
    pub(super) const fn order_dependent(self) -> Self {
        Self {
            depends_on_move_order: true,
            ..self
        }
    }
}

impl Bugs {
    /// Calls `add` with each bug, and with the value of its parameter if it is one of a family.
    fn for_each(self, context: &Context, mut add: impl FnMut(Bug, Option<Detail>)) {
        match self {
            Self::List(bugs) => {
                for &bug in bugs {
                    add(bug, None);
                }
            }
            Self::EachMoveOfProblem(bug_of) => {
                for step in move_orders::moves(context.problem, context.model) {
                    add(bug_of(step), Some(Detail::Direction(step)));
                }
            }
            Self::EachListedMove(steps, bug_of) => {
                for &step in steps {
                    add(bug_of(step), Some(Detail::Direction(step)));
                }
            }
            Self::EachSide(sides, bug_of) => {
                for &side in sides {
                    add(bug_of(side), Some(Detail::Side(side)));
                }
            }
            Self::EachOneOrTwoTilts(bug_of) => {
                for tilts in Tilts::singles_and_pairs() {
                    add(bug_of(tilts), Some(Detail::Tilts(tilts)));
                }
            }
            Self::AllTilts(bug_of) => add(bug_of(Tilts::ALL), Some(Detail::Tilts(Tilts::ALL))),
            Self::EachLimit(limits) => {
                for &limit in limits {
                    add(Bug::Limit(Some(limit)), Some(Detail::Limit(limit)));
                }
            }
            Self::EachDoor(bug_of) => {
                for letter in context.problem.letters() {
                    if context.problem.legend.has(Cell::Door(letter)) {
                        add(bug_of(letter), Some(Detail::Letter(letter)));
                    }
                }
            }
        }
    }
}
