//! Rooms by binary space partitioning, and the small changes that keep them looking built.
//!
//! Two rooms that share a wall have at most one doorway between them, and doors stand only there.

use std::collections::BTreeMap;
use std::ops::Range;

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};

use super::Random;
use crate::level::{Board, Cell, Letter, Pos};
use crate::rules::{Distances, Move};

#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    /// The most cells of a room.
    pub(super) largest: usize,
    pub(super) is_framed: bool,
    /// Whether the frame may have doorways.
    pub(super) has_gaps: bool,
}

#[derive(Debug)]
pub(super) struct FloorPlan {
    style: Style,
    pub(super) rooms: usize,
    /// The cells of all the rooms.
    floor: Vec<Pos>,
    /// For each two rooms that share a wall, the cells of it that would make a doorway.
    walls: Vec<Vec<Pos>>,
}

impl FloorPlan {
    /// A plan, and a board of it in which the doorways join all the rooms, with no loop.
    pub(super) fn new(
        rows: usize,
        cols: usize,
        style: Style,
        random: &mut Random,
    ) -> (Self, Board) {
        let (mut board, margin) = (
            Board::filled(rows, cols, Cell::Wall),
            usize::from(style.is_framed),
        );
        let (mut room_at, mut rooms) = (vec![None; board.area()], 0);
        let mut parts = vec![[margin..rows - margin, margin..cols - margin]];
        while let Some(part) = parts.pop() {
            if let Some(halves) = split(&part, style, random) {
                parts.extend(halves);
                continue;
            }
            for at in part[0]
                .clone()
                .flat_map(|row| part[1].clone().map(move |col| Pos::new(row, col)))
            {
                (board[at], room_at[at.row() * cols + at.col()]) = (Cell::Floor, Some(rooms));
            }
            rooms += 1;
        }
        let outside = style.has_gaps.then_some(rooms);
        let room = |at| {
            if board.contains(at) {
                room_at[board.index_of(at)]
            } else {
                outside
            }
        };
        let mut shared = BTreeMap::<_, Vec<Pos>>::new();
        for at in board.places_of(Cell::Wall) {
            if let [Some(a), Some(b), None, None] | [None, None, Some(a), Some(b)] =
                at.neighbours().map(room)
            {
                shared.entry((a.min(b), a.max(b))).or_default().push(at);
            }
        }
        let floor = board.places_of(Cell::Floor).collect();
        // Kruskal's algorithm, with the outside as the last room.
        let (mut shared, mut groups) = (Vec::from_iter(shared), (0..=rooms).collect::<Vec<_>>());
        shared.shuffle(random);
        for ((a, b), wall) in &shared {
            let (kept, merged) = (groups[*a], groups[*b]);
            if let Some(&doorway) = wall.choose(random).filter(|_| kept != merged) {
                board[doorway] = Cell::Floor;
                groups
                    .iter_mut()
                    .filter(|group| **group == merged)
                    .for_each(|group| *group = kept);
            }
        }
        let walls = shared.into_iter().map(|(_, wall)| wall).collect();
        (
            Self {
                style,
                rooms,
                floor,
                walls,
            },
            board,
        )
    }

    /// How many doorways could be shut with every room still in reach, if all are now.
    pub(super) fn loops(&self, board: &Board) -> usize {
        let doorways = self
            .walls
            .iter()
            .filter_map(|wall| doorway(wall, board))
            .count();
        (doorways + 1).saturating_sub(self.rooms + usize::from(self.style.has_gaps))
    }

    /// Puts `cell` on some free floor, or a door in some wall, and clears where it was.
    pub(super) fn place(
        &self,
        board: &mut Board,
        cell: Cell,
        from: Option<Pos>,
        random: &mut Random,
    ) -> Option<()> {
        let to = if let Cell::Door(_) = cell {
            let has_no_door =
                |wall: &&Vec<Pos>| doorway(wall, board).is_none_or(|at| board[at] == Cell::Floor);
            let wall = self.walls.iter().filter(has_no_door).choose(random)?;
            doorway(wall, board).or_else(|| wall.choose(random).copied())?
        } else {
            self.floor
                .iter()
                .copied()
                .filter(|&at| board[at] == Cell::Floor)
                .choose(random)?
        };
        if let Some(from) = from {
            board[from] = Cell::Floor;
        }
        board[to] = cell;
        Some(())
    }

    /// Adds keys and doors from the goal backwards: a door in the last doorway before something that
    /// is needed, and its key far off on the hero's side. There are no loops yet, so each must be passed.
    pub(super) fn lock(
        &self,
        board: &mut Board,
        letters: &[Letter],
        random: &mut Random,
    ) -> Option<()> {
        let is_goal = |&at: &Pos| {
            board[at] == Cell::Exit
                || (self.style.has_gaps && board.is_on_border(at) && board[at] == Cell::Floor)
        };
        let (hero, mut needed) = (board.place_of(Cell::Hero), board.places().find(is_goal));
        let reach_from = |from, board: &Board| {
            Distances::new(board, [from], &Move::STRAIGHT, |at, _| {
                !matches!(board[at], Cell::Wall | Cell::Door(_))
            })
        };
        for &letter in letters.iter().rev() {
            // What is needed may be a door, so the search starts there.
            let way = reach_from(needed?, board).path_to(hero);
            let is_doorway =
                |at: &Pos| board[*at] == Cell::Floor && self.floor.binary_search(at).is_err();
            let door = way.into_iter().find(is_doorway)?;
            board[door] = Cell::Door(letter);
            let reach = reach_from(hero, board).order;
            let is_free =
                |at: &&Pos| board[**at] == Cell::Floor && self.floor.binary_search(at).is_ok();
            let key = *reach[reach.len() / 3..]
                .iter()
                .filter(is_free)
                .choose(random)?;
            board[key] = Cell::Key(letter);
            needed = Some(if random.random() { key } else { door });
        }
        Some(())
    }

    /// Makes one small change, unless that which it picks cannot be made.
    pub(super) fn vary(
        &self,
        board: &mut Board,
        has_blocks: bool,
        random: &mut Random,
    ) -> Option<()> {
        let kind = random.random_range(0..if has_blocks { 24 } else { 8 });
        let at = *self.floor.choose(random)?;
        match (kind, board[at]) {
            (0..3, _) => {
                let wall = self.walls.choose(random)?;
                let old =
                    doorway(wall, board).map(|at| std::mem::replace(&mut board[at], Cell::Wall));
                let shuts = old == Some(Cell::Floor) && random.random();
                board[*wall.choose(random)?] = if shuts {
                    Cell::Wall
                } else {
                    old.unwrap_or_default()
                };
            }
            (3..7, _) => {
                let is_thing =
                    |&at: &Pos| !matches!(board[at], Cell::Floor | Cell::Wall | Cell::Block);
                let from = board.places().filter(is_thing).choose(random)?;
                let (cell, beside) = (board[from], Move::KING.choose(random)?.step_from(from));
                if kind < 5 || matches!(cell, Cell::Door(_)) {
                    self.place(board, cell, Some(from), random)?;
                } else {
                    self.floor
                        .binary_search(&beside)
                        .ok()
                        .filter(|_| board[beside] == Cell::Floor)?;
                    (board[from], board[beside]) = (Cell::Floor, cell);
                }
            }
            (7, Cell::Wall) | (8.., Cell::Block) => board[at] = Cell::Floor,
            (7, Cell::Floor) => {
                let is_open = |to| self.floor.binary_search(&to).is_ok() && board[to] != Cell::Wall;
                let is_lone = Move::KING.iter().all(|step| is_open(step.step_from(at)));
                board[at] = is_lone.then_some(Cell::Wall)?;
            }
            (8.., Cell::Floor) => board[at] = Cell::Block,
            _ => return None,
        }
        Some(())
    }
}

fn doorway(wall: &[Pos], board: &Board) -> Option<Pos> {
    wall.iter().copied().find(|&at| board[at] != Cell::Wall)
}

/// The two sides of a wall across a part, which is its rows and columns, unless it will do as a room.
fn split(
    part: &[Range<usize>; 2],
    style: Style,
    random: &mut Random,
) -> Option<[[Range<usize>; 2]; 2]> {
    let [height, width] = [part[0].len(), part[1].len()];
    // Rooms of one cell across are corridors, and a few add variety.
    let least = if random.random_ratio(1, 5) { 1 } else { 2 };
    let axis = usize::from(width * random.random_range(3..=5) > height * 4);
    let axis = if part[axis].len() > 2 * least {
        axis
    } else {
        1 - axis
    };
    let Range { start, end } = part[axis];
    let is_large = height * width > random.random_range(style.largest / 2..=style.largest);
    (is_large && end - start > 2 * least).then(|| {
        let wall = random.random_range(start + least..end - least);
        [start..wall, wall + 1..end].map(|side| {
            let mut half = part.clone();
            half[axis] = side;
            half
        })
    })
}
