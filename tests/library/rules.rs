//! Tests of the rules, move by move, and of what makes a level valid. In these maps, `/` separates
//! the rows.

use talchul::Goal::{Edge, Exit, Keys};
use talchul::Motion::{King, Tilt, Walk};
use talchul::Status::{Lost, Playing, Won};
use talchul::{
    Cell, Game, Goal, IllegalMove, Letter, Level, LevelError, Loss, Motion, Move, Pos, Route,
    Settings,
};

/// Builds a level straight from its cells, so that these tests do not depend on the text reader.
fn build(map: &str, settings: Settings) -> Result<Level, LevelError> {
    let cells: Vec<_> = map.chars().filter_map(Cell::from_symbol).collect();
    let cols = map.find('/').unwrap_or(map.len());
    Level::from_cells(cols, &cells, settings)
}

fn level(map: &str, motion: Motion, goal: Goal) -> Level {
    build(map, Settings::new(motion, goal)).unwrap()
}

/// The game of `level` after the moves of `route`, which must all be legal.
fn after<'a>(level: &'a Level, route: &str) -> Game<'a> {
    let mut game = Game::new(level);
    game.play_all(&route.parse::<Route>().unwrap()).unwrap();
    game
}

fn at(row: usize, col: usize) -> Pos {
    Pos::new(row, col)
}

#[test]
fn a_game_ends_for_the_right_reason_in_the_right_place() {
    // Columns: map, motion, goal, the moves to play, the status after them.
    let endings = [
        ("@~>", Walk, Exit, "R", Lost(Loss::EnteredWater(at(0, 1)))),
        ("@.~>", Walk, Exit, "R", Lost(Loss::Flooded(at(0, 1)))),
        (
            "...>/..../@.~.",
            Walk,
            Exit,
            "R",
            Lost(Loss::Flooded(at(2, 1))),
        ),
        ("@..~>", Walk, Exit, "R", Playing),
        (".*./@.>", Walk, Exit, "R", Lost(Loss::Crushed(at(1, 1)))),
        ("*./@>", Walk, Exit, "W", Lost(Loss::Crushed(at(1, 0)))),
        ("*./@>", Walk, Exit, "R", Won),
        ("@ab", Walk, Keys, "R", Playing),
        ("@ab", Walk, Keys, "R R", Won),
        ("@a>", Walk, Exit, "R", Playing),
        ("@aA>", Walk, Exit, "R R R", Won),
        ("@.", King, Edge, "UL", Won),
        ("@.~.>", Tilt, Exit, "R", Lost(Loss::EnteredWater(at(0, 2)))),
        (
            "@>#&.~",
            Tilt,
            Exit,
            "R",
            Lost(Loss::EnteredWater(at(0, 5))),
        ),
        ("&@.>", Tilt, Exit, "R", Lost(Loss::DecoyLeft(at(0, 3)))),
        ("~&#@.>", Tilt, Exit, "W", Lost(Loss::Flooded(at(0, 1)))),
        ("@@.>", Tilt, Exit, "R", Won),
        ("@>#@.", Tilt, Exit, "R", Playing),
    ];
    for (map, motion, goal, route, status) in endings {
        let level = level(map, motion, goal);
        assert_eq!(after(&level, route).status(), status, "{map}");
    }
}

#[test]
fn an_illegal_move_says_why_and_changes_nothing() {
    let level = level("#*.>/B@#./....", Walk, Exit);
    let mut game = Game::new(&level);
    // Columns: the move, the error, its message.
    let cases = [
        (
            Move::Right,
            IllegalMove::Wall(at(1, 2)),
            "a wall is in the way at row 2, column 3",
        ),
        (
            Move::Up,
            IllegalMove::Block(at(0, 1)),
            "a block is in the way at row 1, column 2",
        ),
        (
            Move::Left,
            IllegalMove::Door(at(1, 0), Letter::new('B').unwrap()),
            "the door at row 2, column 1 needs key b",
        ),
        (
            Move::DownLeft,
            IllegalMove::Diagonal,
            "only a king moves diagonally",
        ),
    ];
    for (step, why, message) in cases {
        assert_eq!(game.play(step), Err(why));
        assert_eq!(why.to_string(), message);

        assert_eq!(game.moves(), 0);
        assert_eq!(game.heroes(), [at(1, 1)]);
        assert!(game.has_block(at(0, 1)));
    }

    // `play_all` keeps the moves before the illegal one.
    assert_eq!(
        game.play_all(&[Move::Down, Move::Down]),
        Err(IllegalMove::OffMap)
    );
    assert_eq!(game.moves(), 1);
}

#[test]
fn the_limit_allows_exactly_that_many_moves() {
    let level = build("@.>", Settings::default().with_limit(2)).unwrap();
    assert_eq!(after(&level, "R R").status(), Won);
    assert_eq!(after(&level, "W").status(), Playing);
    let mut game = after(&level, "W R");
    assert_eq!(game.status(), Lost(Loss::OutOfMoves));
    assert_eq!(game.play(Move::Right), Err(IllegalMove::GameOver));
}

#[test]
fn a_king_steps_to_each_of_nine_cells() {
    let level = level("...#/.@.#/...>", King, Exit);
    let steps = ["UL", "U", "UR", "L", "W", "R", "DL", "D", "DR"];
    for (index, step) in steps.into_iter().enumerate() {
        assert_eq!(
            after(&level, step).heroes(),
            [at(index / 3, index % 3)],
            "{step}"
        );
    }
    assert_eq!(
        [Walk, King, Tilt].map(|motion| Move::all_for(motion).len()),
        [5, 9, 5]
    );
}

#[test]
fn marbles_line_up_in_order_and_only_heroes_take_keys() {
    let level = level("@a&b.&./@.c...*/#####.>", Tilt, Exit);
    let game = after(&level, "R");
    assert_eq!(game.heroes(), [at(0, 4), at(1, 5)]);
    assert_eq!(game.decoys(), [at(0, 5), at(0, 6)]);
    assert_eq!(game.keys().to_string(), "abc");

    let game = after(&level, "L");
    assert_eq!(game.heroes(), [at(0, 0), at(1, 0)]);
    assert_eq!(game.decoys(), [at(0, 1), at(0, 2)]);
    assert!(game.keys().is_empty());
}

/// Draws the blocks and the water of `game`, row after row. The drawing has 4 x 7 cells, which is
/// one row and one column more than the map, to show that nothing appears outside the map.
fn draw_blocks_and_water(game: &Game<'_>) -> String {
    let mut drawing = String::new();
    for row in 0..4 {
        for col in 0..7 {
            let symbol = if game.has_block(at(row, col)) {
                '*'
            } else if game.is_wet(at(row, col)) {
                '~'
            } else {
                '.'
            };
            drawing.push(symbol);
        }
    }
    drawing
}

#[test]
fn the_world_moves_with_the_turns() {
    let level = level("~a.A.*/#>####/@#....", Walk, Exit);

    // Columns: the moves to play, and the drawing with a space between its rows.
    let cases = [
        ("", "~....*. ....... ....... ......."),
        ("W", "~~..... .....*. ....... ......."),
        ("W W", "~~~.... ....... .....*. ......."),
        ("W W W W W", "~~~.... ....... ....... ......."),
    ];
    for (route, expected) in cases {
        let drawing = draw_blocks_and_water(&after(&level, route));
        assert_eq!(drawing, expected.replace(' ', ""), "{route}");
    }
}

#[test]
fn routes_are_read_as_people_write_them() {
    let read = |text: &str, motion| Route::parse_for(text, motion).map(|route| route.to_string());
    assert_eq!(read(" r, ul\tW\n", King).unwrap(), "R UL W");
    assert_eq!(read("LDr dL", Tilt).unwrap(), "L D R D L");
    assert_eq!(read("", Walk).unwrap(), "");
    let error = read("R  R 위 D", Walk).unwrap_err();
    assert_eq!(error.offset(), 5);
    assert!(error.to_string().starts_with("move 3 is \"위\""), "{error}");
    assert!(read("LDRDL", King).is_err());
}

#[test]
fn a_route_converts_to_and_from_a_list_of_moves() {
    let moves = vec![Move::Up, Move::DownRight];
    let route: Route = moves.iter().copied().collect();
    assert_eq!(route.as_ref(), &moves[..]);
    assert_eq!(moves[1].to_string(), "DR");
    assert_eq!(Vec::from(route.clone()), moves);
    let mut longer = Route::from(moves.clone());
    longer.extend([Move::Wait]);
    assert_eq!(longer.to_string(), "U DR W");
    assert!(route.into_iter().eq(moves));
}

#[test]
fn each_kind_of_invalid_level_is_named_with_its_cell() {
    let crowd = "@".repeat(33) + ">";
    // Columns: map, motion, goal, the start of the message, the column of the cell that the error
    // names.
    let cases = [
        ("", Walk, Exit, "the map has no cells", None),
        ("@./>", Walk, Exit, "3 cells do not fill rows of 2", None),
        (".>", Walk, Exit, "the map has no hero", None),
        ("@@>", King, Exit, "a second hero", Some(1)),
        ("@>&", Walk, Exit, "a decoy", Some(2)),
        (&crowd, Tilt, Exit, "more than 32", Some(32)),
        ("@.", Walk, Exit, "the map has no exit", None),
        ("@.>", Walk, Edge, "an exit, but goal edge", Some(2)),
        ("@>a", Walk, Keys, "an exit, but goal keys", Some(1)),
        ("@A", Walk, Keys, "the goal is keys", None),
        ("@.", Tilt, Edge, "motion tilt needs goal exit", None),
    ];
    for (map, motion, goal, message, col) in cases {
        let error = build(map, Settings::new(motion, goal)).unwrap_err();
        assert!(error.to_string().starts_with(message), "{map}: {error}");
        assert_eq!(error.pos(), col.map(|col| at(0, col)), "{map}");
    }

    // One hero fewer is allowed.
    assert!(build(&crowd[1..], Settings::new(Tilt, Exit)).is_ok());
    assert_eq!(
        build("@>", Settings::default().with_limit(0)),
        Err(LevelError::ZeroLimit)
    );

    let one_row = |cols: usize| build(&(".".repeat(cols - 2) + "@>"), Settings::default());
    assert!(one_row(65_535).is_ok());
    assert!(matches!(one_row(65_536), Err(LevelError::TooLarge { .. })));
}

#[test]
fn a_block_can_start_in_front_of_anything_but_a_piece() {
    let level = level("@#>", Walk, Exit);
    let covered = level.clone().with_block(at(0, 2)).unwrap();
    assert_eq!(covered.cell(at(0, 2)), Some(Cell::Exit));
    assert_eq!(covered.cell(at(1, 0)), None);
    assert!(covered.blocks().eq([at(0, 2)]));
    assert!(matches!(
        level.clone().with_block(at(0, 0)),
        Err(LevelError::BlockOnPiece { .. })
    ));
    assert!(matches!(
        level.with_block(at(0, 3)),
        Err(LevelError::OffMap { .. })
    ));
}

#[test]
fn each_loss_is_reported_with_its_place() {
    let place = at(1, 2);
    for (loss, phrase) in [
        (Loss::EnteredWater(place), "into the water"),
        (Loss::Flooded(place), "catches"),
        (Loss::Crushed(place), "block"),
        (Loss::DecoyLeft(place), "decoy"),
    ] {
        let message = loss.to_string();
        assert!(message.contains(phrase), "{message}");
        assert!(message.ends_with("row 2, column 3"), "{message}");
    }
}

#[test]
fn debug_output_is_in_the_games_own_terms() {
    let level = level("@aB/..>", Walk, Exit);
    assert!(format!("{level:?}").contains(r#"["@aB", "..>"]"#));
    assert!(format!("{:?}", after(&level, "R")).ends_with("keys: {'a'}, .. }"));
    assert_eq!(
        format!("{:?}", talchul::Solver::new().with_max_memory(9)),
        "Solver { max_memory: 9, .. }"
    );
}

/// These routes come back to a cell with another key, on another turn, or with the other marbles
/// elsewhere. A search that remembered only the cells that it had visited would miss these routes.
#[test]
fn the_reference_engine_distinguishes_positions_by_pieces_keys_and_turn() {
    // Columns: map, motion, the fewest moves.
    let cases = [
        ("a.@A>", Walk, Some(6)),
        ("#*#/@.>", Walk, Some(4)),
        (">@#.@>", Tilt, Some(2)),
        ("&.#/@.#/#.>", Tilt, Some(3)),
        ("&@>", Tilt, None),
    ];
    for (map, motion, moves) in cases {
        let outcome = talchul::Solver::new()
            .with_reference_engine()
            .solve(&level(map, motion, Exit));
        assert_eq!(
            outcome.into_result().unwrap().map(|route| route.len()),
            moves,
            "{map}"
        );
    }
}

#[test]
fn a_game_is_displayed_as_it_stands() {
    let level = level("@a&*/.~#>", Tilt, Exit);
    assert_eq!(Game::new(&level).to_string(), level.to_string());
    assert_eq!(
        after(&level, "W").to_string(),
        "@~&./~~#*/".replace('/', "\n")
    );
    let locked = self::level("@aAB>", Walk, Exit);
    assert_eq!(after(&locked, "R L").to_string(), "@..B>\n");
    let statuses = [Playing, Won, Lost(Loss::OutOfMoves)].map(|status| status.to_string());
    assert_eq!(
        statuses,
        ["playing", "won", "lost: the limit on moves is reached"]
    );
}

/// Most of this test is checked by the compiler: it does not build if a type loses one of the
/// traits.
#[test]
fn public_types_can_cross_threads_and_errors_can_be_boxed() {
    use talchul::{Analysis, Batch, GaveUp, Order, OrderError, Outcome, Problem, Solver, Unmet};
    use talchul::{ReadError, RouteError, Shortage};
    fn assert_thread_safe<T: Send + Sync + Unpin + std::fmt::Debug>() {}
    fn boxed_message<E: std::error::Error + Send + Sync + 'static>(error: E) -> String {
        Box::<dyn std::error::Error + Send + Sync>::from(error).to_string()
    }
    assert_thread_safe::<(
        Level,
        Game<'_>,
        Solver,
        Outcome,
        Analysis<'_>,
        Order,
        Batch,
        Problem,
    )>();

    // Naming the function for a type is enough to check the bounds on that type.
    let _ = boxed_message::<GaveUp>;
    let _ = boxed_message::<Shortage>;
    let _ = boxed_message::<OrderError>;
    let _ = boxed_message::<Unmet>;
    let _ = boxed_message::<LevelError>;
    let _ = boxed_message::<IllegalMove>;

    let read_error: ReadError = "tlit".parse::<Motion>().unwrap_err();
    assert!(boxed_message(read_error).contains("`tilt`?"));
    let route_error: RouteError = "RR".parse::<Move>().unwrap_err();
    assert!(boxed_message(route_error).starts_with("move 1 is"));
}

/// A row of 130 cells takes three words of a bitboard, so cells lie on both sides of the boundaries
/// between words.
#[test]
fn a_wide_level_gives_back_what_it_was_built_from() {
    // The formula only serves to mix the symbols irregularly.
    let symbol = |index: usize| char::from(b".#a~.Z*.b"[index * index % 17 % 9]);
    let symbols = "@>".chars().chain((2..3 * 130).map(symbol));
    let cells: Vec<_> = symbols.filter_map(Cell::from_symbol).collect();
    let level = Level::from_cells(130, &cells, Settings::default()).unwrap();
    assert!(level.cells().eq(cells.iter().copied()));

    let blocks = (0..cells.len())
        .filter(|&index| cells[index] == Cell::Block)
        .map(|index| at(index / 130, index % 130));
    assert!(level.blocks().eq(blocks));

    let king = Settings::new(King, Exit);
    assert_eq!(level.with_settings(king).unwrap().settings(), king);
}

#[test]
fn letters_make_sets() {
    let keys: talchul::KeySet = "zBb".chars().filter_map(Letter::new).collect();
    assert_eq!(keys.len(), 2);
    assert_eq!(keys.letters().map(char::from).collect::<String>(), "bz");
    let held = ['a', 'b', 'y', 'z'].map(|letter| keys.contains(Letter::new(letter).unwrap()));
    assert_eq!(held, [false, true, false, true]);
}

#[test]
fn motions_and_goals_are_read_and_written_by_name() {
    assert_eq!("king".parse(), Ok(King));
    assert_eq!("keys".parse(), Ok(Keys));
    assert_eq!(format!("{King} {Keys}"), "king keys");
}
