//! Gives colours and letters to regions, so that regions that touch look different.
//!
//! This is greedy graph colouring, from the largest region to the smallest. A small region has few
//! neighbours, so a colour is nearly always left for it. If none is, it takes one that it meets
//! only at a corner, where the two regions can still be told apart.

use std::cmp::Reverse;

use talchul_core::grid::{Grid, Regions};
use talchul_report::document::Style;

use super::cell::RegionLook;
use super::tints::REGION_COLOURS;

const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyz";

/// How a region meets the regions of some colour, from the best case to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Contact {
    None,
    Corner,
    Side,
}

/// The look of each region, in the order of `regions`.
pub(super) fn looks(grid: &Grid, regions: &Regions) -> Vec<RegionLook> {
    let colours = colouring(grid, regions, REGION_COLOURS.len());
    let letters = colouring(grid, regions, LETTERS.len());
    let terminal_colours = colouring(grid, regions, Style::REGION_COLOURS);
    let look_of = |region: usize| RegionLook {
        colour: REGION_COLOURS[colours[region]],
        letter: LETTERS[letters[region]].into(),
        terminal_colour: terminal_colours[region],
    };
    (0..regions.count()).map(look_of).collect()
}

/// For each region, the index of one of `colour_count` colours.
fn colouring(grid: &Grid, regions: &Regions, colour_count: usize) -> Vec<usize> {
    let mut largest_first: Vec<(usize, &[usize])> = regions.iter().enumerate().collect();
    largest_first.sort_by_key(|(_, cells)| Reverse(cells.len()));

    let mut colour_of_region = vec![0; regions.count()];
    let mut colour_of_cell = vec![None; grid.area()];
    for (region, cells) in largest_first {
        let contacts = contacts_by_colour(grid, cells, &colour_of_cell, colour_count);
        // Each region tries the colours from a different one. So all the colours are used, and a
        // few regions are lettered a, b, c in their own order.
        let candidates = (region..region + colour_count).map(|index| index % colour_count);
        let colour = candidates
            .min_by_key(|&colour| contacts[colour])
            .unwrap_or(0);

        colour_of_region[region] = colour;
        for &cell in cells {
            colour_of_cell[cell] = Some(colour);
        }
    }
    colour_of_region
}

/// How `cells` meet the cells of each colour that has been given so far.
fn contacts_by_colour(
    grid: &Grid,
    cells: &[usize],
    colour_of_cell: &[Option<usize>],
    colour_count: usize,
) -> Vec<Contact> {
    let mut contacts = vec![Contact::None; colour_count];
    for &cell in cells {
        let at_corners = grid
            .diagonal_neighbours(cell)
            .map(|next| (next, Contact::Corner));
        let at_sides = grid.neighbours(cell).map(|next| (next, Contact::Side));
        for (next, contact) in at_corners.chain(at_sides) {
            if let Some(colour) = colour_of_cell[next] {
                contacts[colour] = contacts[colour].max(contact);
            }
        }
    }
    contacts
}
