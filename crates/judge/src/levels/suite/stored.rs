//! Saves a suite as JSON text, so that it can be made once and used for many judgings.

use serde::{Deserialize, Serialize};
use talchul_core::level::{Board, Cell, Settings};
use talchul_core::problem::Problem;

use super::{FixedTest, LevelSuite};

#[derive(Serialize, Deserialize)]
struct StoredTest {
    name: String,
    boards: Vec<StoredBoard>,
}

#[derive(Serialize, Deserialize)]
struct StoredBoard {
    cols: usize,
    /// The cells in reading order, in the symbols of a level file.
    cells: String,
    motion: String,
    goal: String,
    limit: Option<u32>,
    climbs: u16,
    jumps: u16,
}

impl LevelSuite {
    /// The text that [`LevelSuite::from_stored`] reads. Its format may change with any build.
    #[must_use]
    pub fn to_stored(&self) -> String {
        let tests: Vec<StoredTest> = self.tests.iter().map(StoredTest::of).collect();
        serde_json::json!(tests).to_string()
    }

    /// Reads the text of [`LevelSuite::to_stored`]. Gives `None` if it is damaged or has no tests.
    #[must_use]
    pub fn from_stored(problem: &'static Problem, text: &str) -> Option<Self> {
        let stored: Vec<StoredTest> = serde_json::from_str(text).ok()?;
        if stored.is_empty() {
            // The reason why a suite has no tests is not stored. Making it again finds the reason.
            return None;
        }

        let tests: Option<Vec<FixedTest>> = stored.into_iter().map(StoredTest::restore).collect();
        Some(Self {
            problem,
            tests: tests?,
            rejection: None,
        })
    }
}

impl StoredTest {
    fn of(test: &FixedTest) -> Self {
        Self {
            name: test.name.clone(),
            boards: test.boards.iter().map(StoredBoard::of).collect(),
        }
    }

    fn restore(self) -> Option<FixedTest> {
        let boards: Option<Vec<Board>> = self.boards.iter().map(StoredBoard::restore).collect();
        Some(FixedTest::new(self.name, boards?))
    }
}

impl StoredBoard {
    fn of(board: &Board) -> Self {
        let settings = board.settings;
        Self {
            cols: board.cols(),
            cells: board.cells().iter().map(|cell| cell.symbol()).collect(),
            motion: settings.motion.name().to_owned(),
            goal: settings.goal.name().to_owned(),
            limit: settings.limit,
            climbs: settings.climbs,
            jumps: settings.jumps,
        }
    }

    fn restore(&self) -> Option<Board> {
        let mut settings = Settings::new(self.motion.parse().ok()?, self.goal.parse().ok()?);
        settings.limit = self.limit;
        settings.climbs = self.climbs;
        settings.jumps = self.jumps;

        let cells: Option<Vec<Cell>> = self.cells.chars().map(Cell::from_symbol).collect();
        let cells = cells?;
        let rows = cells.len().checked_div(self.cols)?;
        let board = Board::from_fn(rows, self.cols, |pos| {
            cells[pos.row() * self.cols + pos.col()]
        });
        Some(board.with(settings))
    }
}
