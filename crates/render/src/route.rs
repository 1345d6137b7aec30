//! The route on a still picture: a line for each piece, and the numbers of the moves.
//!
//! Where a route runs over itself, every line keeps to its right, as traffic does, so that the
//! way there and the way back are both seen.

use std::fmt;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::animation::{Animation, CELL, Ground, Piece, Point, Slide, units};
use crate::art::{Colour, Form, Shape};
use talchul_core::rules::Move;

/// A walk that is longer than this has only its corners numbered.
const FEW_MOVES: usize = 24;

/// On a map whose numbers are larger than this, lanes and arrowheads would be too small to see.
const FINE_EM: i32 = 2 * CELL;

/// What a route is drawn on, in the board's units.
pub(super) trait Surface {
    fn shape(&mut self, shape: &Shape) -> fmt::Result;

    /// A line, in dashes of this length if the surface has them.
    fn dashed(&mut self, line: &Shape, _dash: i32) -> fmt::Result {
        self.shape(line)
    }

    /// Dark, bold text of this font size.
    fn text(&mut self, text: &str, centre: Point, size: i32) -> fmt::Result;

    /// Counts `bytes` that the caller holds, and so many units of `work`.
    fn spend(&mut self, bytes: usize, work: usize) -> fmt::Result;
}

/// A piece's straight run or its jump, between the centres of two cells.
#[derive(Clone, Copy, Debug)]
struct Run {
    step: Move,
    from: Point,
    length: i32,
}

/// Draws lines that suit a cell of `em` units, which is more on a large map.
pub(super) fn lines(out: &mut dyn Surface, animation: &Animation<'_>, em: i32) -> fmt::Result {
    let mut ways = vec![Vec::<Run>::new(); animation.opening.pieces.len()];
    for frame in &animation.frames {
        // A slide may add a run and two points, and a frame adds a number to a label.
        out.spend(
            frame.slides.len() * 2 * size_of::<Run>() + size_of::<usize>(),
            1,
        )?;
        for slide in &frame.slides {
            let (step, from) = (frame.step, slide.from.towards(Move::DownRight, CELL / 2));
            match ways[slide.piece].last_mut() {
                Some(run) if run.step == step && !step.is_jump() => run.length += slide.length,
                _ => ways[slide.piece].push(Run {
                    step,
                    from,
                    length: slide.length,
                }),
            }
        }
    }
    let runs = ways.iter().flatten().filter(|run| !run.step.is_jump());
    let lane = if em <= FINE_EM && overlap(runs) { 9 } else { 0 };
    // Decoys come last among the pieces, and their lines go underneath.
    for (piece, way) in animation.opening.pieces.iter().zip(&ways).rev() {
        let mut parts = way
            .chunk_by(|a, b| !a.step.is_jump() && !b.step.is_jump())
            .peekable();
        while let Some(part) = parts.next() {
            if part[0].step.is_jump() {
                arc(out, part[0], em)?;
            } else {
                let short = if parts.peek().is_none() { CELL / 3 } else { 0 };
                line(out, (part, short), piece.is_hero, lane, em)?;
            }
        }
    }
    Ok(())
}

/// A jump, dotted because it touches nothing on the way.
fn arc(out: &mut dyn Surface, jump: Run, em: i32) -> fmt::Result {
    let at = |eighths| jump.from.on_arc(jump.step, eighths, 8);
    let (colour, radius) = (Colour::HERO, em / 20);
    for dot in 0..=12 {
        let Point { x, y } = jump.from.on_arc(jump.step, dot, 12);
        let form = Form::Box([x - radius, y - radius, 2 * radius, 2 * radius], radius);
        out.shape(&Shape { colour, form })?;
    }
    if em > FINE_EM {
        return Ok(());
    }
    // Past the middle, so that the way there and the way back each have their own.
    let along = |before: i32, after: i32| (after - before) * em / (8 * CELL);
    let heading = (along(at(4).x, at(6).x), along(at(4).y, at(6).y));
    arrowhead(out, (at(5).x, at(5).y), heading, colour, em)
}

fn arrowhead(
    out: &mut dyn Surface,
    (x, y): (i32, i32),
    (dx, dy): (i32, i32),
    colour: Colour,
    em: i32,
) -> fmt::Result {
    let barb = |side: i32| (x - dx - side * dy, y - dy + side * dx);
    let form = Form::Line(vec![barb(2), (x + dx, y + dy), barb(-2)], em / 16);
    out.shape(&Shape { colour, form })
}

/// Whether any stretch between two cells is travelled twice.
fn overlap<'a>(runs: impl Iterator<Item = &'a Run>) -> bool {
    let mut seen = FxHashSet::default();
    let midpoints = |run: &'a Run| {
        (0..run.length / CELL).map(|cell| run.from.towards(run.step, cell * CELL + CELL / 2))
    };
    !runs
        .flat_map(midpoints)
        .all(|midpoint| seen.insert(midpoint))
}

/// Draws runs that follow one another, and stops `short` of the end.
fn line(
    out: &mut dyn Surface,
    (way, short): (&[Run], i32),
    is_hero: bool,
    lane: i32,
    em: i32,
) -> fmt::Result {
    let (Some(first), Some(last)) = (way.first(), way.last()) else {
        return Ok(());
    };
    let right_of = |run: &Run| {
        let (down, right) = run.step.offset();
        (-i32::from(down) * lane, i32::from(right) * lane)
    };
    let shifted = |at: Point, (dx, dy): (i32, i32)| (at.x + dx, at.y + dy);
    let mut points = vec![shifted(first.from, right_of(first))];
    for pair in way.windows(2) {
        let (a, b) = (right_of(&pair[0]), right_of(&pair[1]));
        if a.0 * b.0 + a.1 * b.1 == 0 {
            points.push(shifted(pair[1].from, (a.0 + b.0, a.1 + b.1)));
        } else {
            points.extend([a, b].map(|side| shifted(pair[1].from, side)));
        }
    }
    points.push(shifted(
        last.from.towards(last.step, last.length - short),
        right_of(last),
    ));

    let (colour, width) = if is_hero {
        (Colour::HERO, em / 12)
    } else {
        (Colour::DECOY, em / 20)
    };
    let shape = Shape {
        colour,
        form: Form::Line(points, width),
    };
    if is_hero {
        out.shape(&shape)
    } else {
        out.dashed(&shape, 2 * width)
    }?;

    for run in way.iter().filter(|run| em <= FINE_EM && run.length > em) {
        // An arrowhead sits between two cells, where no number can cover it.
        let between = run
            .from
            .towards(run.step, (run.length - 1) / (2 * CELL) * CELL + CELL / 2);
        let (at, (down, right)) = (shifted(between, right_of(run)), run.step.offset());
        let size = em / if run.step.is_diagonal() { 21 } else { 16 };
        arrowhead(
            out,
            at,
            (i32::from(right) * size, i32::from(down) * size),
            colour,
            em,
        )?;
    }
    Ok(())
}

/// The cells that get a label, each with the moves that leave a hero there.
fn labels(animation: &Animation<'_>, em: i32) -> Vec<(Point, Vec<usize>)> {
    let mut labels: Vec<(Point, Vec<usize>)> = Vec::new();
    let mut index_at = FxHashMap::default();
    let Some(&Piece { mut at, .. }) = animation.opening.pieces.first() else {
        return labels;
    };
    // Labels that are larger than a cell keep a square of their own size between them.
    let square = |at: Point| Point {
        x: at.x.div_euclid(em),
        y: at.y.div_euclid(em),
    };
    let mut taken = FxHashSet::from_iter([square(at)]);
    let is_heros = |slide: &&Slide| animation.opening.pieces[slide.piece].is_hero;
    for (frame, number) in animation.frames.iter().zip(1..) {
        let slide = frame
            .slides
            .iter()
            .filter(is_heros)
            .min_by_key(|slide| slide.piece);
        at = slide.map_or(at, |slide| slide.from.towards(frame.step, slide.length));
        let goes_on = animation
            .frames
            .get(number)
            .is_some_and(|next| next.step == frame.step);
        if goes_on && slide.is_some() && !frame.step.is_jump() && animation.moves() > FEW_MOVES {
            continue;
        }
        let is_crowded = em > CELL
            && Move::KING
                .iter()
                .any(|&step| taken.contains(&square(at).towards(step, 1)));
        if !is_crowded || index_at.contains_key(&at) || number == animation.moves() {
            taken.insert(square(at));
            let index = *index_at.entry(at).or_insert_with(|| {
                labels.push((at, Vec::new()));
                labels.len() - 1
            });
            labels[index].1.push(number);
        }
    }
    labels
}

/// Draws the numbers of the moves.
pub(super) fn numbers(out: &mut dyn Surface, animation: &Animation<'_>, em: i32) -> fmt::Result {
    let scene = &animation.opening;
    for (at, numbers) in labels(animation, em) {
        let pos = at.cell().filter(|&pos| animation.level.map().contains(pos));
        let hides_something = scene.pieces.iter().any(|piece| piece.at == at)
            || pos.is_some_and(|pos| scene.tile(pos).ground != Ground::Floor)
            || animation
                .frames
                .last()
                .is_some_and(|frame| frame.mark.is_some() && frame.mark == pos);
        // Off the map, a label comes back to the edge.
        let within = |corner: i32, cells| (corner + CELL / 2).clamp(0, units(cells));
        let centre = Point {
            x: within(at.x, scene.cols),
            y: within(at.y, scene.rows),
        };
        let aside = if hides_something { em * 3 / 8 } else { 0 };
        badge(
            out,
            centre.towards(Move::DownLeft, aside),
            &spelled(&numbers),
            em,
        )?;
    }
    Ok(())
}

/// Rising numbers with their runs joined, as in `2,5–7`.
fn spelled(numbers: &[usize]) -> String {
    let run = |run: &[usize]| match run {
        [first, .., last] => format!("{first}–{last}"),
        _ => run[0].to_string(),
    };
    let mut runs = numbers.chunk_by(|a, b| a + 1 == *b).map(run);
    let first: Vec<_> = runs.by_ref().take(3).collect();
    match runs.next_back() {
        Some(last) => format!("{}…{last}", first[0]),
        None => first.join(","),
    }
}

fn badge(out: &mut dyn Surface, at: Point, text: &str, em: i32) -> fmt::Result {
    let (size, radius) = (em * 9 / 32, em * 7 / 32);
    let half = radius.max(text.chars().map(|_| size * 3 / 10).sum::<i32>() + em / 12);
    for (colour, swell) in [(Colour::HERO_RIM, em / 32), (Colour::WHITE, 0)] {
        let (half, radius) = (half + swell, radius + swell);
        let form = Form::Box([at.x - half, at.y - radius, 2 * half, 2 * radius], radius);
        out.shape(&Shape { colour, form })?;
    }
    out.text(text, at, size)
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_are_joined_into_runs() {
        assert_eq!(super::spelled(&[2, 5, 6, 7]), "2,5–7");
        assert_eq!(super::spelled(&[1, 3, 5, 9]), "1…9");
    }
}
