//! The lines of a route, with their arrowheads.
//!
//! Each piece's moves are joined into straight runs, and consecutive runs form one line. A jump
//! interrupts the line with a dotted arc. If the route passes any stretch twice, every line is
//! shifted to the right of its direction of travel, like a lane on a road, so that the two
//! directions are both visible.

use std::fmt;

use rustc_hash::FxHashSet;
use talchul_core::rules::Move;

use super::Surface;
use crate::animation::{Animation, CELL, Point};
use crate::art::{Colour, Shape};

/// `em` grows as the cells shrink on screen. If it is larger than this, the cells are too small for
/// lanes and arrowheads to be seen.
const MAX_DETAILED_EM: i32 = 2 * CELL;

/// How far a line in a lane is shifted to the right of the cells' centres.
const LANE_OFFSET: i32 = 9;

/// How far before the centre of its last cell a line ends.
const END_GAP: i32 = CELL / 3;

/// A straight stretch of a piece's path, or one jump, between the centres of two cells.
#[derive(Clone, Copy, Debug)]
struct StraightRun {
    step: Move,
    from: Point,
    /// [`CELL`] for each step in the run.
    length: i32,
}

impl StraightRun {
    fn is_jump(self) -> bool {
        self.step.is_jump()
    }

    /// The point that is `length` along the run.
    fn point_at(self, length: i32) -> Point {
        self.from.towards(self.step, length)
    }

    /// The offset that moves a point `distance` to the right, as seen in the run's direction.
    fn to_the_right(self, distance: i32) -> Point {
        let (down, right) = self.step.offset();
        Point::new(-i32::from(down) * distance, i32::from(right) * distance)
    }
}

/// How the lines of one piece are drawn.
#[derive(Clone, Copy)]
struct LineStyle {
    is_hero: bool,
    /// [`LANE_OFFSET`], or 0 if the line runs through the centres of the cells.
    lane: i32,
    em: i32,
}

/// Draws the path of every piece. `em` is the cell size, in board units, for which the lines are
/// sized (see [the parent module](super)).
pub(crate) fn draw_lines(out: &mut dyn Surface, animation: &Animation<'_>, em: i32) -> fmt::Result {
    let paths = paths_of_pieces(out, animation)?;
    let needs_lanes = em <= MAX_DETAILED_EM && passes_a_stretch_twice(&paths);
    let lane = if needs_lanes { LANE_OFFSET } else { 0 };

    // Decoys come last among the pieces, so going backwards puts their lines underneath.
    for (piece, path) in animation.opening.pieces.iter().zip(&paths).rev() {
        let style = LineStyle {
            is_hero: piece.is_hero,
            lane,
            em,
        };

        // Each section is either one jump, or all the runs between two jumps.
        let mut sections = path
            .chunk_by(|a, b| !a.is_jump() && !b.is_jump())
            .peekable();
        while let Some(section) = sections.next() {
            if section[0].is_jump() {
                draw_jump(out, section[0], em)?;
            } else {
                let is_last = sections.peek().is_none();
                let end_gap = if is_last { END_GAP } else { 0 };
                draw_runs(out, section, end_gap, style)?;
            }
        }
    }
    Ok(())
}

/// The runs of each piece, in order. Their memory is charged to `out`.
fn paths_of_pieces(
    out: &mut dyn Surface,
    animation: &Animation<'_>,
) -> Result<Vec<Vec<StraightRun>>, fmt::Error> {
    let mut paths = vec![Vec::<StraightRun>::new(); animation.opening.pieces.len()];
    for frame in &animation.frames {
        // A piece that moves may add a run and two points of a line. A frame adds a number to a
        // label.
        let bytes = frame.slides.len() * 2 * size_of::<StraightRun>() + size_of::<usize>();
        out.spend(bytes, 1)?;

        for slide in &frame.slides {
            let path = &mut paths[slide.piece];
            match path.last_mut() {
                Some(run) if run.step == frame.step && !run.is_jump() => run.length += slide.length,
                _ => path.push(StraightRun {
                    step: frame.step,
                    from: slide.from.cell_centre(),
                    length: slide.length,
                }),
            }
        }
    }
    Ok(paths)
}

/// Whether the stretch between any two neighbouring cells is travelled more than once.
fn passes_a_stretch_twice(paths: &[Vec<StraightRun>]) -> bool {
    // A stretch has the same midpoint in both directions.
    let mut midpoints = FxHashSet::default();
    for run in paths.iter().flatten().filter(|run| !run.is_jump()) {
        for cell in 0..run.length / CELL {
            if !midpoints.insert(run.point_at(cell * CELL + CELL / 2)) {
                return true;
            }
        }
    }
    false
}

/// Draws a jump as an arc. The arc is dotted, because a jump touches nothing on the way.
fn draw_jump(out: &mut dyn Surface, jump: StraightRun, em: i32) -> fmt::Result {
    const GAPS: i32 = 12;
    for dot in 0..=GAPS {
        let centre = jump.from.on_arc(jump.step, dot, GAPS);
        out.shape(&Shape::disc(Colour::HERO, centre, em / 20))?;
    }
    if em > MAX_DETAILED_EM {
        return Ok(());
    }

    // The arrowhead is past the middle, so that a jump and the jump back each have their own.
    let [before, centre, after] = [4, 5, 6].map(|eighths| jump.from.on_arc(jump.step, eighths, 8));
    // It points from `before` to `after`, and its size grows with `em`.
    let scaled = |length: i32| length * em / (8 * CELL);
    let heading = Point::new(scaled(after.x - before.x), scaled(after.y - before.y));
    out.shape(&arrowhead(Colour::HERO, centre, heading, em))
}

/// Draws consecutive runs as one line, which stops `end_gap` before the end of the last run.
fn draw_runs(
    out: &mut dyn Surface,
    runs: &[StraightRun],
    end_gap: i32,
    style: LineStyle,
) -> fmt::Result {
    let LineStyle { is_hero, lane, em } = style;
    let colour = if is_hero { Colour::HERO } else { Colour::DECOY };
    let points = corners(runs, end_gap, lane);
    if is_hero {
        out.shape(&Shape::line(colour, points, em / 12))?;
    } else {
        let width = em / 20;
        out.dashed(&Shape::line(colour, points, width), 2 * width)?;
    }
    if em > MAX_DETAILED_EM {
        return Ok(());
    }

    for run in runs.iter().filter(|run| run.length > em) {
        // The arrowhead is near the middle, but between two cells, where no number can cover it.
        let cells_before = (run.length - 1) / (2 * CELL);
        let centre = run
            .point_at(cells_before * CELL + CELL / 2)
            .plus(run.to_the_right(lane));
        // A diagonal step is longer, so a smaller factor gives an arrowhead of the same size.
        let size = if run.step.is_diagonal() {
            em / 21
        } else {
            em / 16
        };
        let heading = Point::default().towards(run.step, size);
        out.shape(&arrowhead(colour, centre, heading, em))?;
    }
    Ok(())
}

/// The points of a line that follows `runs`, at the distance `lane` to their right.
fn corners(runs: &[StraightRun], end_gap: i32, lane: i32) -> Vec<Point> {
    let (Some(first), Some(last)) = (runs.first(), runs.last()) else {
        return Vec::new();
    };

    let mut points = vec![first.from.plus(first.to_the_right(lane))];
    for pair in runs.windows(2) {
        let corner = pair[1].from;
        let old_lane = pair[0].to_the_right(lane);
        let new_lane = pair[1].to_the_right(lane);
        let dot_product = old_lane.x * new_lane.x + old_lane.y * new_lane.y;
        if dot_product == 0 {
            // At a right angle, the two lanes meet in one point.
            points.push(corner.plus(old_lane).plus(new_lane));
        } else {
            points.push(corner.plus(old_lane));
            points.push(corner.plus(new_lane));
        }
    }
    points.push(
        last.point_at(last.length - end_gap)
            .plus(last.to_the_right(lane)),
    );
    points
}

/// A V-shaped arrowhead. `heading` is the offset from its `centre` to its tip.
fn arrowhead(colour: Colour, centre: Point, heading: Point, em: i32) -> Shape {
    let tip = centre.plus(heading);
    let back = Point::new(centre.x - heading.x, centre.y - heading.y);
    let right_end = back.plus(Point::new(-2 * heading.y, 2 * heading.x));
    let left_end = back.plus(Point::new(2 * heading.y, -2 * heading.x));
    Shape::line(colour, vec![right_end, tip, left_end], em / 16)
}
