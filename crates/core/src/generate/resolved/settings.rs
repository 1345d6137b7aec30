//! Chooses the rules for an order (the user's description of the levels): the motion, the goal, and
//! the numbers of climbs and jumps.

use crate::generate::order::require;
use crate::generate::{OrderError, OrderFields};
use crate::level::text::counted;
use crate::level::{Goal, MAX_PIECES, Motion, Settings};
use crate::problem::{Field, Problem};

/// The number of climbs or jumps for a problem whose input gives it, unless the order has another.
const USUAL_SHORTCUTS: u16 = 2;

/// Returns the rules that the order asks for, with defaults for the rest.
pub(super) fn choose(
    fields: &OrderFields,
    problem: Option<&Problem>,
) -> Result<Settings, OrderError> {
    let defaults = match problem {
        Some(problem) => nearest_allowed(fields, problem),
        None if fields.hero_count() > 1 || fields.decoy_count() > 0 => {
            Settings::new(Motion::Tilt, Goal::Exit)
        }
        None => Settings::new(Motion::Walk, Goal::Exit),
    };
    let settings = Settings {
        motion: fields.motion.unwrap_or(defaults.motion),
        goal: fields.goal.unwrap_or(defaults.goal),
        climbs: fields.climbs.unwrap_or(defaults.climbs),
        jumps: fields.jumps.unwrap_or(defaults.jumps),
        ..defaults
    };

    let heroes = fields.hero_count();
    if let Some(problem) = problem {
        check_problem_allows(problem, defaults, settings)?;
        require!(heroes == 1, "{problem} has exactly one hero");
    }
    require!(heroes > 0, "a level needs a hero");
    require!(
        settings.goal != Goal::Flood || problem.is_some(),
        "only a problem has goal flood"
    );
    check_pieces(settings, heroes, fields.decoy_count())?;
    Ok(settings)
}

/// Returns the problem's rules, with climbs and jumps as near to the order's as it allows.
fn nearest_allowed(fields: &OrderFields, problem: &Problem) -> Settings {
    let wanted = Settings::default()
        .with_climbs(fields.climbs.unwrap_or(USUAL_SHORTCUTS))
        .with_jumps(fields.jumps.unwrap_or(USUAL_SHORTCUTS));
    problem.nearest_settings(wanted, usize::MAX)
}

/// Refuses `requested` rules that differ from the nearest rules that the problem allows.
fn check_problem_allows(
    problem: &Problem,
    allowed: Settings,
    requested: Settings,
) -> Result<(), OrderError> {
    require!(
        requested.motion == allowed.motion,
        "{problem} has motion {}, not {}",
        allowed.motion,
        requested.motion
    );
    require!(
        requested.goal == allowed.goal,
        "{problem} has goal {}, not {}",
        allowed.goal,
        requested.goal
    );

    for (field, noun) in [(Field::Climbs, "climb"), (Field::Jumps, "jump")] {
        let count = field.of(allowed);
        let description = if problem.input.has(field) {
            format!("{} {noun}s", problem.bounds_of(field, usize::MAX))
        } else if count == 0 {
            format!("no {noun}s to order")
        } else {
            counted(count, noun)
        };
        require!(field.of(requested) == count, "{problem} has {description}");
    }
    Ok(())
}

/// Refuses rules that contradict each other, or that do not allow these numbers of pieces.
fn check_pieces(settings: Settings, heroes: usize, decoys: usize) -> Result<(), OrderError> {
    require!(
        heroes.saturating_add(decoys) <= MAX_PIECES,
        "a level has at most {MAX_PIECES} heroes and decoys"
    );
    settings
        .validate()
        .map_err(|error| OrderError(error.to_string()))?;

    match settings.motion {
        Motion::Tilt => {
            require!(
                heroes == 1 || settings.goal != Goal::Stop,
                "goal stop has just one hero"
            );
        }
        Motion::Walk | Motion::King | Motion::Knight => {
            require!(heroes == 1, "only motion tilt moves more than one hero");
            require!(decoys == 0, "only motion tilt has decoys");
        }
    }
    Ok(())
}
