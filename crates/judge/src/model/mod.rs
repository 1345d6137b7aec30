//! Mutants: the puzzles as a learner would solve them, with a switch for each known bug.
//!
//! With no switch on, a model gives the solver's answers; a test holds it to that. With one on,
//! it shows which boards expose that bug, and what a program that has it would print.

mod bfs;
mod bug;
mod falling_walls;
mod families;
mod flood;
mod grid;
mod marbles;
mod mistakes;
mod variants;
mod walk;

use std::sync::OnceLock;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

pub(super) use bug::Bug;
use bug::{Bugs, Swap};
pub(super) use mistakes::Mistake;

use crate::levels::claim;
use crate::program::Language;
use talchul_core::level::{Board, Cell, Decided, Features, Goal, Letter, Motion, Pos, Settings};
use talchul_core::problem::{Problem, Score};
use talchul_core::rules::{Move, Route};

/// How many orders of moves a board must fool, to count as exposing a bug.
const ORDERS_TO_FOOL: usize = 24;
/// The most positions of a board that a model is asked about. A model searches as a learner's
/// program does, with none of the solver's shortcuts, and it is asked thousands of times.
pub(crate) const MOST_POSITIONS: usize = 1 << 18;
/// The same for the smallest board of a problem. Past that, the problem has no mutants.
const MOST_POSITIONS_AT_LEAST: usize = 1 << 14;

/// How a problem is usually solved, and got wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Model {
    Marbles,
    FallingWalls,
    /// One piece among things that stay where they are, and water.
    Walk,
    Flood,
}

impl Model {
    /// The one that has all of the problem's rules. With none, the judge names no mistakes.
    pub(crate) fn of(problem: &Problem) -> Option<Self> {
        use Features as F;
        let (features, is_one) = (problem.features(), |cell| {
            problem.count_of(cell).range() == (1..=1)
        });
        let walks = F::WALK
            | F::KING
            | F::KNIGHT
            | F::GOAL_EXIT
            | F::GOAL_EDGE
            | F::GOAL_KEYS
            | F::GOAL_STOP
            | F::LIMIT
            | F::CLIMBS
            | F::JUMPS
            | F::KEYS
            | F::WATER
            | F::SEVERAL_HEROES;
        let corners = [problem.start, problem.exit].map(|place| place.corner(2, 2));
        if features - F::LIMIT == F::TILT | F::GOAL_EXIT | F::DECOYS {
            (problem.promises.border && is_one(Cell::Decoy) && is_one(Cell::Exit))
                .then_some(Self::Marbles)
        } else if features == F::KING | F::GOAL_EXIT | F::BLOCKS && !problem.legend.has(Cell::Wall)
        {
            (corners == [Some(Pos::new(1, 0)), Some(Pos::new(0, 1))]).then_some(Self::FallingWalls)
        } else if features.contains(F::GOAL_FLOOD) {
            Some(Self::Flood)
        } else {
            (walks.contains(features) || features - F::LIMIT == F::TILT | F::GOAL_STOP)
                .then_some(Self::Walk)
        }
    }
}

/// A problem's model with one bug switched on, or two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mutant {
    problem: &'static Problem,
    model: Model,
    pub(crate) bug: Bug,
    second: Option<Bug>,
    /// Which of the [`orders`] of moves it keeps to. With none, each board may have its own.
    order: Option<usize>,
}

/// What a program makes of a board.
#[derive(Clone, Debug)]
pub(crate) struct Prediction {
    score: Score,
    /// The route that it takes for a win.
    pub(crate) route: Option<Route>,
}

impl From<Score> for Prediction {
    fn from(score: Score) -> Self {
        Self { score, route: None }
    }
}

impl Prediction {
    fn of_route(problem: &Problem, route: Option<Route>) -> Self {
        Self {
            score: route
                .as_ref()
                .map_or(Score::Lost, |it| problem.output.score_of_moves(it.len())),
            route,
        }
    }
}

impl Mutant {
    /// One for each bug that a solution of `problem` can have.
    pub(crate) fn all(problem: &'static Problem) -> Vec<Self> {
        if is_too_large(problem) {
            return Vec::new();
        }
        let of_model = |model| {
            Bug::all(problem, model).into_iter().map(move |bug| Self {
                problem,
                model,
                bug,
                second: None,
                order: None,
            })
        };
        Model::of(problem).into_iter().flat_map(of_model).collect()
    }

    /// Those of [`Self::all`], and the variants that a program in `language` can have.
    pub(crate) fn with_variants(
        problem: &'static Problem,
        language: Option<Language>,
    ) -> Vec<Self> {
        let mut all = Self::all(problem);
        let Some(&first) = all.first() else {
            return all;
        };
        for bug in variants::all(problem, first.model, language) {
            all.extend(Some(Self { bug, ..first }).filter(|new| !all.contains(new)));
        }
        all
    }

    /// With the bug of `other` too.
    pub(crate) fn and(self, other: Self) -> Self {
        Self {
            second: Some(other.bug),
            ..self
        }
    }

    /// A program tries its moves in the same order on every board. So where that matters, and there
    /// are few enough orders to know them all, this gives a mutant for each.
    pub(crate) fn in_each_order(self) -> Vec<Self> {
        match self.orders().len() {
            count @ 2..=ORDERS_TO_FOOL => (0..count)
                .map(|nth| Self {
                    order: Some(nth),
                    ..self
                })
                .collect(),
            _ => vec![self],
        }
    }

    pub(crate) fn in_any_order(self) -> Self {
        Self {
            order: None,
            ..self
        }
    }

    /// Each of its bugs alone.
    pub(crate) fn parts(self) -> impl Iterator<Item = Self> {
        self.bugs().iter().map(move |bug| Self {
            bug,
            second: None,
            ..self
        })
    }

    fn bugs(self) -> Bugs {
        Bugs([Some(self.bug), self.second])
    }

    /// The mutant's first bug.
    pub(crate) fn bug(self) -> Bug {
        self.bug
    }

    /// The mistake that the first bug belongs to.
    pub(crate) fn mistake(self) -> Mistake {
        Mistake::of(self.bug, &self.problem.legend)
    }

    /// Whether a program with this bug fails to answer `right`, however it orders its moves.
    pub(crate) fn is_exposed_by(self, board: &Board, right: &str) -> bool {
        // A `break` spares the moves before it, so hardly a board fools every order. One that
        // fools some is turned and mirrored for the others.
        let is_break = self
            .bugs()
            .has(Bug::BlueFallStopsSearch { for_good: false });
        let mut all = self
            .predictions(board)
            .take(if is_break { 4 } else { ORDERS_TO_FOOL });
        self.may_answer_anything(board) || all.all(|it| claim(self.problem, it.score) != right)
    }

    /// What is behind `answer`, if a program with this bug can answer so.
    pub(crate) fn prediction(self, board: &Board, answer: &str) -> Option<Prediction> {
        if self.may_answer_anything(board) {
            return Some(Score::Lost.into());
        }
        self.predictions(board)
            .find(|it| self.may_print(it.score, answer))
    }

    /// Whether some order of moves leads to `answer`, or several if the orders are only a sample.
    /// An answer that is one among many would fit other faults too.
    pub(crate) fn often_answers(self, board: &Board, answer: &str) -> bool {
        let least = if self.orders().len() > ORDERS_TO_FOOL {
            ORDERS_TO_FOOL / 4
        } else {
            1
        };
        let all = self.predictions(board).take(ORDERS_TO_FOOL);
        all.filter(|it| self.may_print(it.score, answer))
            .nth(least - 1)
            .is_some()
    }

    /// One answer that a program with this bug can give.
    pub(crate) fn answer(self, board: &Board) -> String {
        claim(
            self.problem,
            self.predictions(board)
                .next()
                .map_or(Score::Lost, |it| it.score),
        )
    }

    /// Where every board can be won, a program that finds no route prints whatever its table began with.
    fn may_print(self, score: Score, answer: &str) -> bool {
        let problem = self.problem;
        let is_always_won = problem.promises.solvable || problem.legend.obstacle().is_none();
        let is_blank = || {
            answer
                .parse::<i64>()
                .map_or(answer == "None", |it| !(2..1_000_000).contains(&it))
        };
        claim(problem, score) == answer || (score == Score::Lost && is_always_won && is_blank())
    }

    fn may_answer_anything(self, board: &Board) -> bool {
        matches!(self.bug, Bug::Misses(kind) if decided(self.problem, board) == Some(kind))
    }

    /// The orders of moves that make a difference.
    fn orders(self) -> &'static [Vec<Move>] {
        let (all, is_alike) = (
            orders(self.problem, self.model),
            !self.bugs().any(Bug::depends_on_order),
        );
        self.order
            .or(is_alike.then_some(0))
            .map_or(all, |nth| &all[nth..=nth])
    }

    /// What the search finds in each of them.
    fn predictions(self, board: &Board) -> impl Iterator<Item = Prediction> {
        self.orders()
            .iter()
            .map(move |order| predict(self.problem, self.model, self.bugs(), board, order))
    }
}

/// Whether even the smallest board of `problem` takes a model too long, as one with 15 keys does.
fn is_too_large(problem: &Problem) -> bool {
    let (rows, cols) = problem.size_for(1, 1, problem.least_symbols());
    let keys = problem
        .count_of(Cell::Key(Letter::FIRST))
        .least
        .min(problem.letters().count());
    let settings = problem.nearest_settings(Settings::default(), usize::MAX);
    let positions = rows
        .saturating_mul(cols)
        .saturating_mul(1 << keys)
        .saturating_mul(usize::from(settings.climbs) + 1)
        .saturating_mul(usize::from(settings.jumps) + 1);
    positions > MOST_POSITIONS_AT_LEAST
}

/// How much a right search has to do on `board`, up to the limit on moves or a modest depth.
pub(crate) fn work(problem: &Problem, board: &Board) -> bfs::Work {
    if is_too_large(problem) {
        return bfs::Work::default();
    }
    let depth = problem.settings().most_moves().min(20);
    let Some(model) = Model::of(problem).filter(|_| decided(problem, board).is_none()) else {
        return bfs::Work::default();
    };
    let (moves, none) = (&orders(problem, model)[0], Bugs::default());
    match model {
        Model::Marbles => bfs::work(marbles::Marbles::new(board, none), moves, depth),
        Model::FallingWalls => {
            bfs::work(falling_walls::FallingWalls::new(board, none), moves, depth)
        }
        Model::Walk => bfs::work(walk::Walk::new(board, none, moves), moves, depth),
        Model::Flood => bfs::Work::default(),
    }
}

/// `board` must be as [`Problem::fit`] gives it.
fn predict(
    problem: &Problem,
    model: Model,
    bugs: Bugs,
    board: &Board,
    order: &[Move],
) -> Prediction {
    let mut moves = order.to_vec();
    moves.retain(|&step| bugs.iter().all(|bug| bug.allows(step)));
    let limit = bugs.settings(board.settings).most_moves();
    let rewrapped = bugs
        .has(Bug::Swapped(Swap::Header))
        .then(|| board.rewrapped(board.rows()));
    let (decided, board) = (decided(problem, board), rewrapped.as_ref().unwrap_or(board));
    let found = |route| Prediction::of_route(problem, route);
    let prediction = match (decided, model) {
        _ if bugs.has(Bug::EntranceIsExit)
            && board.places_of(Cell::Hero).any(|at| board.is_on_border(at)) =>
        {
            problem.output.score_of_moves(0).into()
        }
        (Some(decided), _) if !decided.is_won() => Score::Lost.into(),
        (Some(_), _) if problem.output.endless.is_some() => Score::Endless.into(),
        (Some(_), _) => problem.output.score_of_moves(0).into(),
        (None, Model::Marbles) => found(bfs::shortest(
            marbles::Marbles::new(board, bugs),
            &moves,
            limit,
        )),
        (None, Model::FallingWalls) => found(bfs::shortest(
            falling_walls::FallingWalls::new(board, bugs),
            &moves,
            limit,
        )),
        (None, Model::Walk) => walk::predict(problem, board, bugs, &moves),
        (None, Model::Flood) => flood::score(problem, board, bugs, order).into(),
    };
    let miscount = bugs.find(|bug| match bug {
        Bug::CountsCells | Bug::CountsEmptyRound => Some(1),
        Bug::CountsMoves => Some(-1),
        _ => None,
    });
    match (miscount, prediction.score) {
        (Some(by), Score::Won(number)) => Score::Won(number.saturating_add_signed(by)).into(),
        _ => prediction,
    }
}

fn decided(problem: &Problem, board: &Board) -> Option<Decided> {
    let has_ends =
        board.has(Cell::Hero) && (board.settings.goal == Goal::Edge || board.has(Cell::Exit));
    if has_ends {
        None
    } else {
        problem.complete(board, board.settings)?.decided()
    }
}

/// The moves that a program tries.
fn moves(problem: &Problem, model: Model) -> Vec<Move> {
    let all = Move::all_in(problem.widest_settings()).iter().copied();
    all.filter(|&step| step != Move::Wait || model == Model::FallingWalls)
        .collect()
}

/// The orders in which a program may try its moves: all 24 of four moves, or a sample of more.
#[deny(clippy::wildcard_enum_match_arm)]
fn orders(problem: &Problem, model: Model) -> &'static [Vec<Move>] {
    static ORDERS: [OnceLock<Vec<Vec<Move>>>; 6] = [const { OnceLock::new() }; 6];
    let settings = problem.widest_settings();
    let index = match settings.motion {
        _ if model == Model::FallingWalls => 5,
        Motion::Walk | Motion::Tilt => usize::from(settings.jumps > 0),
        Motion::King => 2 + usize::from(settings.jumps > 0),
        Motion::Knight => 4,
        _ => unreachable!("every variant has an arm above"),
    };
    ORDERS[index].get_or_init(|| {
        let (mut rng, mut orders) = (Pcg64Mcg::seed_from_u64(0), vec![moves(problem, model)]);
        while orders.len() < if index == 0 { 24 } else { 1000 } {
            let mut order = orders[0].clone();
            order.shuffle(&mut rng);
            if !orders.contains(&order) {
                orders.push(order);
            }
        }
        orders
    })
}

#[cfg(test)]
mod tests;
