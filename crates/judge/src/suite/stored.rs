//! A suite as text, so that it can be made once and used by many judgings.

use serde::{Deserialize, Serialize};

use super::{FixedTest, Suite};
use talchul_core::level::{Board, Cell, Settings};
use talchul_core::problem::Problem;

#[derive(Serialize, Deserialize)]
struct StoredTest {
    name: String,
    boards: Vec<StoredBoard>,
}

#[derive(Serialize, Deserialize)]
struct StoredBoard {
    cols: usize,
    /// Row after row, in the symbols of a level file.
    cells: String,
    motion: String,
    goal: String,
    limit: Option<u32>,
    climbs: u16,
    jumps: u16,
}

impl Suite {
    /// The text that [`Suite::from_stored`] reads. Its format may change with any build.
    #[must_use]
    pub fn to_stored(&self) -> String {
        let tests: Vec<StoredTest> = self.tests.iter().map(StoredTest::of).collect();
        serde_json::json!(tests).to_string()
    }

    /// Gives `None` if `text` is not a whole stored suite with some tests.
    #[must_use]
    pub fn from_stored(problem: &'static Problem, text: &str) -> Option<Self> {
        let stored: Vec<StoredTest> = serde_json::from_str(text).ok()?;
        if stored.is_empty() {
            // Making it again tells why it has no tests.
            return None;
        }
        let tests = stored
            .into_iter()
            .map(StoredTest::restore)
            .collect::<Option<_>>()?;
        Some(Self {
            problem,
            tests,
            objection: None,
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
        let boards = self
            .boards
            .iter()
            .map(StoredBoard::restore)
            .collect::<Option<_>>()?;
        Some(FixedTest {
            name: self.name,
            boards,
        })
    }
}

impl StoredBoard {
    fn of(board: &Board) -> Self {
        let Settings {
            motion,
            goal,
            limit,
            climbs,
            jumps,
            ..
        } = board.settings;
        Self {
            cols: board.cols(),
            cells: board.cells().iter().map(|cell| cell.symbol()).collect(),
            motion: motion.name().to_owned(),
            goal: goal.name().to_owned(),
            limit,
            climbs,
            jumps,
        }
    }

    fn restore(&self) -> Option<Board> {
        let cells: Vec<Cell> = self
            .cells
            .chars()
            .map(Cell::from_symbol)
            .collect::<Option<_>>()?;
        let rows = cells.len().checked_div(self.cols)?;
        let mut settings = Settings::new(self.motion.parse().ok()?, self.goal.parse().ok()?);
        settings.limit = self.limit;
        settings.climbs = self.climbs;
        settings.jumps = self.jumps;
        let board = Board::from_fn(rows, self.cols, |pos| {
            cells[pos.row() * self.cols + pos.col()]
        });
        Some(board.with(settings))
    }
}
