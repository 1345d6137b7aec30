//! One hero and its decoys, rolled cell by cell. Tilts alternate between the axes.

use rustc_hash::FxHashSet;

use super::{Grid, narrow};

/// Past this it gives no answer.
const MOST_POSITIONS: usize = 5_000_000;

#[derive(Clone, Copy)]
struct Node {
    /// The hero, then the decoys in order, then 0.
    marbles: [u16; 4],
    parent: u32,
    way: u8,
}

#[derive(Default)]
pub struct Marbles {
    grid: Grid,
    queue: Vec<Node>,
    hashed: FxHashSet<u64>,
    /// For each pair of cells of a small board, the last search that saw it.
    stamps: Vec<u16>,
    stamp: u16,
}

impl Marbles {
    pub fn solve_small(&mut self, text: &str) -> Option<Vec<u8>> {
        self.stamp = self.stamp.wrapping_add(1).max(1);
        if self.stamp == 1 {
            self.stamps = vec![0; 128 * 128];
        }
        let (stamps, stamp) = (&mut self.stamps, self.stamp);
        self.grid.load(text);
        search::<2>(&mut self.grid, &mut self.queue, |[hero, decoy, ..]| {
            std::mem::replace(
                &mut stamps[usize::from(hero) * 128 + usize::from(decoy)],
                stamp,
            ) != stamp
        })
    }

    pub fn solve(&mut self, text: &str) -> Option<Vec<u8>> {
        self.hashed.clear();
        self.grid.load(text);
        let is_new = |marbles: [u16; 4]| {
            let packed = marbles
                .iter()
                .fold(0, |all, &cell| all << 16 | u64::from(cell));
            self.hashed.len() < MOST_POSITIONS && self.hashed.insert(packed)
        };
        if self.grid.find(b'&').count() == 1 {
            search::<2>(&mut self.grid, &mut self.queue, is_new)
        } else {
            search::<4>(&mut self.grid, &mut self.queue, is_new)
        }
    }
}

fn search<const COUNT: usize>(
    grid: &mut Grid,
    queue: &mut Vec<Node>,
    mut is_new: impl FnMut([u16; 4]) -> bool,
) -> Option<Vec<u8>> {
    let mut marbles = [0; 4];
    for (marble, cell) in marbles.iter_mut().zip(
        grid.find(b'@')
            .take(1)
            .chain(grid.find(b'&').take(COUNT - 1)),
    ) {
        *marble = u16::try_from(cell).expect("a map of at most 250 x 250");
    }
    marbles[..COUNT]
        .iter()
        .for_each(|&cell| grid.cells[usize::from(cell)] = b'.');
    let strides = grid
        .strides()
        .map(|stride| (stride & 0xFFFF).try_into().unwrap_or(0_u16));
    queue.clear();
    queue.extend([0, 2].map(|way| Node {
        marbles,
        parent: 0,
        way,
    }));
    let mut head = 0;
    while let Some(&Node {
        marbles, way: came, ..
    }) = queue.get(head)
    {
        'ways: for way in [came ^ 2, came ^ 3] {
            let stride = strides[usize::from(way % 4)];
            let (mut stops, mut hero_left) = ([0; 4], false);
            for index in 0..COUNT {
                let mut next = marbles[index].wrapping_add(stride);
                while grid.cells[usize::from(next)] == b'.' {
                    next = next.wrapping_add(stride);
                }
                if grid.cells[usize::from(next)] == b'>' {
                    if index > 0 {
                        continue 'ways;
                    }
                    hero_left = true;
                }
                stops[index] = next;
            }
            if hero_left {
                let (mut route, mut at) = (Vec::with_capacity(32), head);
                route.push(way);
                while at > 1 {
                    route.push(queue[at].way);
                    at = queue[at].parent as usize;
                }
                route.reverse();
                return Some(route);
            }
            let mut to = [0; 4];
            for index in 0..COUNT {
                let is_ahead = |other: usize| {
                    other != index && (marbles[other] > marbles[index]) == (way % 2 == 1)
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
                    way,
                });
            }
        }
        head += 1;
    }
    None
}
