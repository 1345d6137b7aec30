//! Divides a map into rooms, and makes small changes that keep it looking like a building.
//!
//! The rooms come from binary space partitioning: a wall cuts the map in two, and each part is cut
//! again until it is small enough. Kruskal's algorithm then opens just enough doorways to join all
//! the rooms. Annealing may open more later, which makes loops.
//!
//! Two rooms that share a wall have at most one doorway between them. A door stands only in a
//! doorway, and every other object only inside a room.

use std::collections::BTreeMap;
use std::ops::Range;

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};

use super::Random;
use crate::level::{Board, Cell, Letter, Pos};
use crate::rules::{Distances, Move};

/// The kind of floor plan to build.
#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    /// An area with more cells than this is divided, if it is wide enough.
    pub(super) max_room_cells: usize,
    /// Whether a wall runs all round the map.
    pub(super) is_framed: bool,
    /// Whether the frame may have doorways to the outside.
    pub(super) has_gaps_in_frame: bool,
    /// Whether changes may add and remove falling blocks.
    pub(super) has_blocks: bool,
}

/// The rooms of a map. The doorways and the objects are on a separate [`Board`], which changes.
#[derive(Debug)]
pub(super) struct FloorPlan {
    style: Style,
    /// The number of rooms.
    pub(super) rooms: usize,
    /// The cells of all the rooms, in sorted order.
    room_cells: Vec<Pos>,
    walls: Vec<SharedWall>,
}

/// The wall between two rooms. If the frame has gaps, the outside counts as one more room.
#[derive(Debug)]
struct SharedWall {
    /// The indices of the two rooms that the wall separates.
    rooms: [usize; 2],
    /// The cells of the wall that could be a doorway. There is at least one.
    cells: Vec<Pos>,
}

impl SharedWall {
    fn doorway(&self, board: &Board) -> Option<Pos> {
        let mut cells = self.cells.iter().copied();
        cells.find(|&pos| board[pos] != Cell::Wall)
    }

    fn has_door(&self, board: &Board) -> bool {
        self.doorway(board)
            .is_some_and(|pos| board[pos] != Cell::Floor)
    }

    fn random_cell(&self, random: &mut Random) -> Option<Pos> {
        self.cells.choose(random).copied()
    }
}

/// The kinds of change that simulated annealing makes to the doorways and objects of a floor plan.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Change {
    /// Opens, closes or moves the doorway in one wall.
    Doorway,
    /// Moves an object to anywhere.
    Relocate,
    /// Moves an object by one cell.
    Nudge,
    /// Adds or removes a single wall inside a room.
    Pillar,
    /// Adds or removes a falling block.
    Block,
}

impl Change {
    fn random(style: Style, random: &mut Random) -> Self {
        // If there are blocks, two changes in three are to them.
        let total_weight = if style.has_blocks { 24 } else { 8 };
        match random.random_range(0..total_weight) {
            0..3 => Self::Doorway,
            3..5 => Self::Relocate,
            5..7 => Self::Nudge,
            7 => Self::Pillar,
            _ => Self::Block,
        }
    }
}

impl FloorPlan {
    /// Returns a random plan, and a board for it whose doorways join all the rooms without a loop.
    pub(super) fn new(
        rows: usize,
        cols: usize,
        style: Style,
        random: &mut Random,
    ) -> (Self, Board) {
        let margin = usize::from(style.is_framed);
        let inside = Area {
            rows: margin..rows - margin,
            cols: margin..cols - margin,
        };
        let rooms = partition(inside, style, random);

        let mut board = Board::filled(rows, cols, Cell::Wall);
        let mut room_at = vec![None; board.area()];
        for (number, room) in rooms.iter().enumerate() {
            for pos in room.places() {
                board[pos] = Cell::Floor;
                room_at[board.index_of(pos)] = Some(number);
            }
        }

        let outside = if style.has_gaps_in_frame {
            Some(rooms.len())
        } else {
            None
        };
        let mut plan = Self {
            style,
            rooms: rooms.len(),
            room_cells: board.places_of(Cell::Floor).collect(),
            walls: shared_walls(&board, &room_at, outside),
        };
        plan.join_rooms(&mut board, random);
        (plan, board)
    }

    /// Opens the doorways of a random spanning tree, by Kruskal's algorithm.
    fn join_rooms(&mut self, board: &mut Board, random: &mut Random) {
        // Rooms that are already joined are in the same group. The last entry is for the outside.
        let mut group_of: Vec<usize> = (0..=self.rooms).collect();

        self.walls.shuffle(random);
        for wall in &self.walls {
            let [kept, merged] = wall.rooms.map(|room| group_of[room]);
            if let Some(doorway) = wall.random_cell(random)
                && kept != merged
            {
                board[doorway] = Cell::Floor;
                for group in &mut group_of {
                    if *group == merged {
                        *group = kept;
                    }
                }
            }
        }
    }

    /// Returns the number of doorways beyond those that a spanning tree needs. If all the rooms are
    /// joined, that is the number of loops.
    pub(super) fn loops(&self, board: &Board) -> usize {
        let walls = self.walls.iter();
        let doorways = walls.filter_map(|wall| wall.doorway(board)).count();
        let needed = if self.style.has_gaps_in_frame {
            self.rooms
        } else {
            self.rooms - 1
        };
        doorways.saturating_sub(needed)
    }

    fn is_in_a_room(&self, pos: Pos) -> bool {
        self.room_cells.binary_search(&pos).is_ok()
    }

    fn is_free_floor(&self, board: &Board, pos: Pos) -> bool {
        self.is_in_a_room(pos) && board[pos] == Cell::Floor
    }

    /// Puts `cell` in a random place that suits it. Returns `None` if there is no such place.
    pub(super) fn add(&self, board: &mut Board, cell: Cell, random: &mut Random) -> Option<()> {
        let pos = self.random_place_for(cell, board, random)?;
        board[pos] = cell;
        Some(())
    }

    /// Picks a place in a wall that has no door if `cell` is a door, and otherwise free floor.
    fn random_place_for(&self, cell: Cell, board: &Board, random: &mut Random) -> Option<Pos> {
        if let Cell::Door(_) = cell {
            let without_door = self.walls.iter().filter(|wall| !wall.has_door(board));
            let wall = without_door.choose(random)?;
            wall.doorway(board).or_else(|| wall.random_cell(random))
        } else {
            let cells = self.room_cells.iter().copied();
            cells
                .filter(|&pos| board[pos] == Cell::Floor)
                .choose(random)
        }
    }

    /// Adds a key and a door for each of the `letters`, working backwards from the goal.
    ///
    /// Each door goes into the last doorway before something that the hero needs. Its key goes far
    /// away on the hero's side. The board has no loops yet, so the hero must pass every door.
    pub(super) fn add_keys_and_doors(
        &self,
        board: &mut Board,
        letters: &[Letter],
        random: &mut Random,
    ) -> Option<()> {
        let hero = board.place_of(Cell::Hero);
        let mut needed = board.places().find(|&pos| self.is_way_out(board, pos));

        for &letter in letters.iter().rev() {
            // The search runs from the needed cell to the hero, because that cell may be a door. A
            // search can start on a door but cannot enter one.
            let way_back = reach_without_keys(board, needed?).path_to(hero);
            let is_open_doorway = |&pos: &Pos| board[pos] == Cell::Floor && !self.is_in_a_room(pos);
            let door = way_back.into_iter().find(is_open_doorway)?;
            board[door] = Cell::Door(letter);

            let nearest_first = reach_without_keys(board, hero).order;
            // The key goes into the farther two thirds of the cells that the hero can reach.
            let farther_cells = nearest_first[nearest_first.len() / 3..].iter().copied();
            let key = farther_cells
                .filter(|&pos| self.is_free_floor(board, pos))
                .choose(random)?;
            board[key] = Cell::Key(letter);

            // The next door guards either this key or this door.
            let guards_key: bool = random.random();
            needed = Some(if guards_key { key } else { door });
        }
        Some(())
    }

    /// Returns whether `pos` is an exit, or a gap in the frame.
    fn is_way_out(&self, board: &Board, pos: Pos) -> bool {
        match board[pos] {
            Cell::Exit => true,
            Cell::Floor => self.style.has_gaps_in_frame && board.is_on_border(pos),
            _ => false,
        }
    }

    /// Picks one small change at random and makes it. Returns `None` if that change is impossible.
    pub(super) fn vary(&self, board: &mut Board, random: &mut Random) -> Option<()> {
        let change = Change::random(self.style, random);
        let pos = *self.room_cells.choose(random)?;
        match (change, board[pos]) {
            (Change::Doorway, _) => self.change_a_doorway(board, random)?,
            (Change::Relocate | Change::Nudge, _) => self.move_an_object(board, change, random)?,
            (Change::Pillar, Cell::Wall) | (Change::Block, Cell::Block) => board[pos] = Cell::Floor,
            (Change::Pillar, Cell::Floor) if self.has_space_all_round(board, pos) => {
                board[pos] = Cell::Wall;
            }
            (Change::Block, Cell::Floor) => board[pos] = Cell::Block,
            _ => return None,
        }
        Some(())
    }

    /// Picks a wall. If it has no doorway, it gets one. A door moves along the wall. An open
    /// doorway either moves or is closed.
    fn change_a_doorway(&self, board: &mut Board, random: &mut Random) -> Option<()> {
        let wall = self.walls.choose(random)?;

        let mut content = Cell::Floor;
        if let Some(doorway) = wall.doorway(board) {
            content = board[doorway];
            board[doorway] = Cell::Wall;
            if content == Cell::Floor && random.random() {
                content = Cell::Wall;
            }
        }
        board[wall.random_cell(random)?] = content;
        Some(())
    }

    /// Picks the hero, the exit, a key, a door or a source of water, and moves it.
    fn move_an_object(&self, board: &mut Board, change: Change, random: &mut Random) -> Option<()> {
        let is_object = |&pos: &Pos| !matches!(board[pos], Cell::Floor | Cell::Wall | Cell::Block);
        let from = board.places().filter(is_object).choose(random)?;
        let cell = board[from];
        let neighbour = Move::KING.choose(random)?.step_from(from);

        // A door cannot move by one cell, because it must stay in a doorway.
        let to = if change == Change::Relocate || matches!(cell, Cell::Door(_)) {
            self.random_place_for(cell, board, random)?
        } else if self.is_free_floor(board, neighbour) {
            neighbour
        } else {
            return None;
        };
        board[from] = Cell::Floor;
        board[to] = cell;
        Some(())
    }

    /// Returns whether a pillar at `pos` would touch no wall and no other pillar.
    fn has_space_all_round(&self, board: &Board, pos: Pos) -> bool {
        Move::KING.iter().all(|step| {
            let neighbour = step.step_from(pos);
            self.is_in_a_room(neighbour) && board[neighbour] != Cell::Wall
        })
    }
}

/// Searches from `start` through all the cells that are neither walls nor doors.
fn reach_without_keys(board: &Board, start: Pos) -> Distances {
    let is_open = |pos, _| !matches!(board[pos], Cell::Wall | Cell::Door(_));
    Distances::new(board, [start], &Move::STRAIGHT, is_open)
}

/// Finds the walls between rooms. `room_at` has the number of the room for each cell, and `outside`
/// is the number for the places off the map, if they count as a room.
fn shared_walls(
    board: &Board,
    room_at: &[Option<usize>],
    outside: Option<usize>,
) -> Vec<SharedWall> {
    let room_of = |pos| {
        if board.contains(pos) {
            room_at[board.index_of(pos)]
        } else {
            outside
        }
    };

    let mut cells_by_rooms = BTreeMap::<_, Vec<Pos>>::new();
    for pos in board.places_of(Cell::Wall) {
        // A doorway needs rooms above and below and none to the left or right, or the reverse.
        if let [Some(one), Some(other), None, None] | [None, None, Some(one), Some(other)] =
            pos.neighbours().map(room_of)
        {
            let rooms = [one.min(other), one.max(other)];
            cells_by_rooms.entry(rooms).or_default().push(pos);
        }
    }
    cells_by_rooms
        .into_iter()
        .map(|(rooms, cells)| SharedWall { rooms, cells })
        .collect()
}

/// A rectangle of cells.
#[derive(Clone, Debug)]
struct Area {
    rows: Range<usize>,
    cols: Range<usize>,
}

/// Divides an area into rooms, with a wall of one cell between them.
fn partition(whole: Area, style: Style, random: &mut Random) -> Vec<Area> {
    let mut rooms = Vec::new();
    let mut undivided = vec![whole];
    while let Some(area) = undivided.pop() {
        match area.split(style, random) {
            Some(halves) => undivided.extend(halves),
            None => rooms.push(area),
        }
    }
    rooms
}

impl Area {
    fn places(&self) -> impl Iterator<Item = Pos> {
        let places_in = |row| self.cols.clone().map(move |col| Pos::new(row, col));
        self.rows.clone().flat_map(places_in)
    }

    /// Returns the two sides of a new wall across this area, or `None` if the area is small enough
    /// for a room, or too narrow to cut.
    fn split(&self, style: Style, random: &mut Random) -> Option<[Self; 2]> {
        let height = self.rows.len();
        let width = self.cols.len();

        // A room that is one cell across is a corridor, and a few of those add variety.
        let min_side = if random.random_ratio(1, 5) { 1 } else { 2 };
        let can_cut = |side: usize| side > 2 * min_side;

        // We prefer to cut the longer side. The width is scaled by 3/4 to 5/4 first, for variety.
        let prefers_width = width * random.random_range(3..=5) > height * 4;
        let cuts_width = if prefers_width {
            can_cut(width)
        } else {
            !can_cut(height)
        };
        let side = if cuts_width { &self.cols } else { &self.rows };

        let max_cells = random.random_range(style.max_room_cells / 2..=style.max_room_cells);
        if height * width <= max_cells || !can_cut(side.len()) {
            return None;
        }

        let wall = random.random_range(side.start + min_side..side.end - min_side);
        let halves = [side.start..wall, wall + 1..side.end].map(|part| {
            let mut half = self.clone();
            if cuts_width {
                half.cols = part;
            } else {
                half.rows = part;
            }
            half
        });
        Some(halves)
    }
}
