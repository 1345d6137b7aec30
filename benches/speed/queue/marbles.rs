//! This search solves a tilt level with one hero and one or three decoys, which it rolls cell by
//! cell.
//!
//! Tilts alternate between the two axes. The directions are numbered up, down, left, right, so
//! `direction ^ 2` and `direction ^ 3` are the two on the other axis.

use rustc_hash::FxHashSet;

use super::{Grid, narrow};

/// The search stores no more positions than this, and may then fail to find a route.
const MAX_POSITIONS: usize = 5_000_000;

/// A position in the queue, with the tilt that led to it.
#[derive(Clone, Copy)]
struct Node {
    /// The cells of the hero and then of the decoys, in ascending order. Unused entries are 0.
    marbles: [u16; 4],
    /// The index in the queue of the position before this one.
    parent: u32,
    direction: u8,
}

#[derive(Default)]
pub struct Marbles {
    grid: Grid,
    queue: Vec<Node>,
    seen: FxHashSet<u64>,
    /// For each pair of cells of a small board, the number of the last search that saw it.
    stamps: Vec<u16>,
    stamp: u16,
}

impl Marbles {
    /// Solves a board with one decoy and at most 128 cells, using an array in place of a hash set.
    pub fn solve_small(&mut self, text: &str) -> Option<Vec<u8>> {
        self.stamp = self.stamp.wrapping_add(1).max(1);
        if self.stamp == 1 {
            self.stamps = vec![0; 128 * 128];
        }

        let stamps = &mut self.stamps;
        let stamp = self.stamp;
        self.grid.load(text);
        search::<2>(&mut self.grid, &mut self.queue, |[hero, decoy, ..]| {
            let seen_in = &mut stamps[usize::from(hero) * 128 + usize::from(decoy)];
            std::mem::replace(seen_in, stamp) != stamp
        })
    }

    pub fn solve(&mut self, text: &str) -> Option<Vec<u8>> {
        self.seen.clear();
        self.grid.load(text);
        let is_new = |marbles: [u16; 4]| {
            let packed = marbles
                .iter()
                .fold(0, |all, &cell| all << 16 | u64::from(cell));
            self.seen.len() < MAX_POSITIONS && self.seen.insert(packed)
        };
        if self.grid.find(b'&').count() == 1 {
            search::<2>(&mut self.grid, &mut self.queue, is_new)
        } else {
            search::<4>(&mut self.grid, &mut self.queue, is_new)
        }
    }
}

/// Searches the positions of `COUNT` marbles. `is_new` records a position, and returns whether this
/// is the first time that it is seen.
fn search<const COUNT: usize>(
    grid: &mut Grid,
    queue: &mut Vec<Node>,
    mut is_new: impl FnMut([u16; 4]) -> bool,
) -> Option<Vec<u8>> {
    let mut marbles = [0; 4];
    let hero = grid.find(b'@').take(1);
    let decoys = grid.find(b'&').take(COUNT - 1);
    for (marble, cell) in marbles.iter_mut().zip(hero.chain(decoys)) {
        *marble = u16::try_from(cell).expect("a map of at most 250 x 250");
    }

    for &cell in &marbles[..COUNT] {
        grid.cells[usize::from(cell)] = b'.';
    }

    let strides = grid
        .strides()
        .map(|stride| (stride & 0xFFFF).try_into().unwrap_or(0_u16));

    // The start is queued twice, so that the first tilt can be along either axis.
    queue.clear();
    queue.extend([0, 2].map(|direction| Node {
        marbles,
        parent: 0,
        direction,
    }));
    let mut head = 0;
    while let Some(&Node {
        marbles,
        direction: previous,
        ..
    }) = queue.get(head)
    {
        'directions: for direction in [previous ^ 2, previous ^ 3] {
            let stride = strides[usize::from(direction % 4)];

            // Each marble rolls to the first wall or exit, as if it were alone.
            let mut stops = [0; 4];
            let mut hero_left = false;
            for index in 0..COUNT {
                let mut next = marbles[index].wrapping_add(stride);
                while grid.cells[usize::from(next)] == b'.' {
                    next = next.wrapping_add(stride);
                }
                if grid.cells[usize::from(next)] == b'>' {
                    if index > 0 {
                        continue 'directions;
                    }
                    hero_left = true;
                }
                stops[index] = next;
            }
            if hero_left {
                let mut route = Vec::with_capacity(32);
                let mut at = head;
                route.push(direction);
                while at > 1 {
                    route.push(queue[at].direction);
                    at = queue[at].parent as usize;
                }
                route.reverse();
                return Some(route);
            }

            // Marbles that roll to the same wall line up before it, in their order.
            let mut to = [0; 4];
            for index in 0..COUNT {
                let is_ahead = |other: usize| {
                    other != index && (marbles[other] > marbles[index]) == (direction % 2 == 1)
                };
                let ahead: u16 = (0..COUNT)
                    .map(|other| u16::from(stops[other] == stops[index] && is_ahead(other)))
                    .sum();
                to[index] = stops[index].wrapping_sub(stride.wrapping_mul(ahead + 1));
            }
            to[1..COUNT].sort_unstable();
            if is_new(to) {
                queue.push(Node {
                    marbles: to,
                    parent: narrow(head),
                    direction,
                });
            }
        }
        head += 1;
    }
    None
}
