//! This search solves the 8 x 8 moving maze. It takes the view of the blocks, in which they stand
//! still and the hero drifts up one row each turn.
//!
//! The exit is in the top row, so in that view an earlier arrival at a cell is never worse than a
//! later one. Each cell therefore needs only one visit.

/// The width of a row: eight cells, and a solid cell at each side.
const PITCH: usize = 10;
/// The number of rows above the blocks, into which the hero drifts.
const SKY: usize = 17;
const FREE: u8 = 0;
/// The cell holds a block, or is at the side of the map.
const SOLID: u8 = 1;
/// The hero cannot end a move here: the cell has been visited, or the block above falls into it.
const CLOSED: u8 = 2;

pub fn solve<const BRANCHLESS: bool>(text: &str) -> Option<Vec<u8>> {
    let mut cells = [FREE; 256 + 2 * PITCH];
    for row in cells.chunks_exact_mut(PITCH) {
        row[0] = SOLID;
        row[9] = SOLID;
    }

    for (row, line) in text.as_bytes().chunks_exact(9).enumerate() {
        for (col, &symbol) in line[..8].iter().enumerate() {
            let is_block = u8::from(symbol == b'*');
            cells[(SKY + row) * PITCH + col + 1] |= is_block * SOLID;
            cells[(SKY + row + 1) * PITCH + col + 1] |= is_block * CLOSED;
        }
    }

    // An entry holds the cell in the blocks' view, the true row, the parent's index and the move.
    // The hero starts at the bottom left, in the cell `(SKY + 7) * PITCH + 1`.
    let mut queue = [[0_u8; 4]; 256];
    queue[0] = [241, 7, 0, 0];
    let mut head = 0_u8;
    let mut tail = 1_u8;
    while head < tail {
        let [from, row, ..] = queue[usize::from(head)];
        // The exit at the top right is one move away.
        if row <= 1 && usize::from(from) % PITCH >= 7 {
            let mut route = Vec::with_capacity(16);
            let mut at = head;
            route.push(0);
            while at != 0 {
                route.push(queue[usize::from(at)][3]);
                at = queue[usize::from(at)][2];
            }
            route.reverse();
            return Some(route);
        }
        // `down` and `right` are 0 to 2, and stand for offsets of -1 to 1.
        for (direction, down, right) in
            (0..9).map(|direction: u8| (direction, direction / 3, direction % 3))
        {
            let to = usize::from(from) + usize::from(down) * PITCH + usize::from(right) - PITCH - 1;
            let to_row = (row + down).wrapping_sub(1);
            let is_new = to_row < 8 && cells[to] == FREE;
            if BRANCHLESS || is_new {
                cells[to] |= u8::from(is_new) * CLOSED;
                queue[usize::from(tail)] = [(to - PITCH).to_le_bytes()[0], to_row, head, direction];
                tail += u8::from(is_new);
            }
        }
        head += 1;
    }
    None
}
