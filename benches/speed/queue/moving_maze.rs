//! The 8 x 8 maze seen from the blocks, where they stand still and the hero drifts up. With the
//! exit in the top row an earlier arrival is never worse there, so each cell is visited once.

const PITCH: usize = 10;
/// The rows above the blocks, into which the hero drifts.
const SKY: usize = 17;
const FREE: u8 = 0;
/// A block is in this cell, or the side of the map.
const SOLID: u8 = 1;
/// The hero cannot be here after a move: it has been, or the block above comes down.
const SPENT: u8 = 2;

pub fn solve<const BRANCHLESS: bool>(text: &str) -> Option<Vec<u8>> {
    let mut cells = [FREE; 256 + 2 * PITCH];
    for row in cells.chunks_exact_mut(PITCH) {
        (row[0], row[9]) = (SOLID, SOLID);
    }
    for (row, line) in text.as_bytes().chunks_exact(9).enumerate() {
        for (col, &symbol) in line[..8].iter().enumerate() {
            let is_block = u8::from(symbol == b'*');
            cells[(SKY + row) * PITCH + col + 1] |= is_block * SOLID;
            cells[(SKY + row + 1) * PITCH + col + 1] |= is_block * SPENT;
        }
    }
    // A cell as the blocks see it, the true row, the parent and the move.
    let mut queue = [[0_u8; 4]; 256];
    queue[0] = [241, 7, 0, 0];
    let (mut head, mut tail) = (0_u8, 1_u8);
    while head < tail {
        let [from, row, ..] = queue[usize::from(head)];
        if row <= 1 && usize::from(from) % PITCH >= 7 {
            let (mut route, mut at) = (Vec::with_capacity(16), head);
            route.push(0);
            while at != 0 {
                route.push(queue[usize::from(at)][3]);
                at = queue[usize::from(at)][2];
            }
            route.reverse();
            return Some(route);
        }
        for (way, down, right) in (0..9).map(|way: u8| (way, way / 3, way % 3)) {
            let to = usize::from(from) + usize::from(down) * PITCH + usize::from(right) - PITCH - 1;
            let to_row = (row + down).wrapping_sub(1);
            let is_new = to_row < 8 && cells[to] == FREE;
            if BRANCHLESS || is_new {
                cells[to] |= u8::from(is_new) * SPENT;
                queue[usize::from(tail)] = [(to - PITCH).to_le_bytes()[0], to_row, head, way];
                tail += u8::from(is_new);
            }
        }
        head += 1;
    }
    None
}
