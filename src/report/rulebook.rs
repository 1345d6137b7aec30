//! The sentences that state the rules, for a problem's statement and for a level's briefing.

use super::{Wording, tell};
use crate::level::{Cell, Features, Goal, Letter, Motion, Settings};
use crate::problem::{Field, Measure};

pub(super) struct Rulebook<'a> {
    pub(super) words: Wording<'a>,
    pub(super) settings: Settings,
    /// Whether a board has this kind of cell. The first letter stands for any.
    pub(super) has: &'a dyn Fn(Cell) -> bool,
    pub(super) has_many_heroes: bool,
    /// The limit, the climbs or the jumps, as a number or a name, if there are any.
    pub(super) count: &'a dyn Fn(Field) -> Option<String>,
}

impl Rulebook<'_> {
    /// How the pieces and the world move.
    pub(super) fn rules(&self) -> Vec<String> {
        let &Self { words, settings: Settings { motion, goal, .. }, has, .. } = self;
        if goal == Goal::Flood {
            return vec![tell!(
                words,
                "Each turn, the water spreads from everywhere that it is to the four neighbours, but not into a wall.",
                "매 턴 <물>이 모든 곳에서 동시에 상하좌우로 번집니다. <벽>으로는 번지지 않습니다."
            )];
        }
        let mut all = vec![match motion {
            Motion::Walk => tell!(
                words,
                "Each move, the hero steps up, down, left or right.",
                "<주인공>은 한 번에 상하좌우로 한 칸 움직입니다."
            ),
            Motion::King if has(Cell::Block) => tell!(
                words,
                "Each move, the hero steps to one of its eight neighbours or stands still, never into a block.",
                "<주인공>은 한 번에 여덟 방향으로 한 칸 움직이거나 제자리에 머뭅니다. <블록>이 있는 칸에는 들어갈 수 없습니다."
            ),
            Motion::King => tell!(
                words,
                "Each move, the hero steps to one of its eight neighbours.",
                "<주인공>은 한 번에 여덟 방향으로 한 칸 움직입니다."
            ),
            Motion::Knight => tell!(
                words,
                "Each move, the hero jumps as in chess: two cells one way, and one to the side.",
                "<주인공>은 체스에서처럼 한 방향으로 두 칸, 그 옆으로 한 칸 떨어진 곳으로 뜁니다."
            ),
            Motion::Tilt if has(Cell::Decoy) || self.has_many_heroes => tell!(
                words,
                "Each move tilts the board up, down, left or right, and every marble rolls until a wall, the edge or another marble stops it.",
                "한 번에 판을 상하좌우로 기울이면, 모든 구슬이 <벽>이나 판의 끝, 다른 구슬에 막힐 때까지 굴러갑니다."
            ),
            Motion::Tilt => tell!(
                words,
                "Each move, the hero slides up, down, left or right until a wall or the edge stops it.",
                "<주인공>은 한 번에 상하좌우 중 한 방향으로, <벽>이나 판의 끝에 막힐 때까지 미끄러집니다."
            ),
        }];
        all.extend(self.allowances());
        if has(Cell::Key(Letter::FIRST)) {
            all.push(tell!(
                words,
                "Passing a key once is enough to have it.",
                "<열쇠>가 있는 칸은 한 번 지나기만 하면 됩니다."
            ));
        }
        if has(Cell::Door(Letter::FIRST)) {
            all.push(match words.problem.map(|problem| problem.legend.keys().count()) {
                Some(1) => tell!(
                    words,
                    "Only whoever holds the key can pass a door.",
                    "<문>은 <열쇠>가 있어야만 지날 수 있습니다."
                ),
                _ => tell!(
                    words,
                    "A door lets through whoever holds its key.",
                    "<문>은 짝이 맞는 <열쇠>가 있어야 지날 수 있습니다."
                ),
            });
        }
        if has(Cell::Block) {
            all.push(tell!(words, "After each move every block drops a row, and one that lands on the hero loses the game. Blocks vanish below the last row.", "이동할 때마다 모든 <블록>이 한 행씩 내려오고, 여기에 깔리면 실패입니다. 맨 아래 행을 지난 <블록>은 사라집니다."));
        }
        if has(Cell::Water) {
            all.push(match goal {
                Goal::Exit => tell!(words, "After each move the water spreads to its four neighbours, but not into a wall or an exit.", "이동할 때마다 <물>이 상하좌우로 번집니다. <벽>과 <출구>로는 번지지 않습니다."),
                _ => tell!(words, "After each move the water spreads to its four neighbours, but not into a wall.", "이동할 때마다 <물>이 상하좌우로 번집니다. <벽>으로는 번지지 않습니다."),
            });
            all.push(match goal {
                Goal::Stop | Goal::Keys => tell!(words, "The hero may never enter the water. Nor may it be where the water is about to be, unless that move wins.", "<물>이 있거나 이번 턴에 번질 칸에는 있을 수 없습니다. 단, 마지막 칸에는 <물>과 같은 턴에 도착해도 됩니다."),
                _ => tell!(words, "The hero may not be where the water is, nor where it is about to be.", "<물>이 있거나 이번 턴에 번질 칸에는 있을 수 없습니다."),
            });
        }
        all
    }

    /// What the hero may do about walls, and its jumps.
    fn allowances(&self) -> Vec<String> {
        let &Self { words, settings, has, .. } = self;
        let mut all = Vec::new();
        if words.problem.is_some_and(|problem| problem.output.measure == Some(Measure::Climbs)) {
            all.push(tell!(
                words,
                "It may break any wall to enter its cell.",
                "<벽>은 얼마든지 부수고 들어갈 수 있습니다."
            ));
        } else if let (Some(most), None) = ((self.count)(Field::Climbs), words.problem) {
            all.push(tell!(
                words,
                "Climbs allowed: {most}. Each move onto a wall takes one.",
                "이동 가운데 {most}번까지는 <벽> 위로 올라갈 수 있습니다. <벽> 칸에 들어갈 때마다 한 번으로 셉니다."
            ));
        } else if let Some(most) = (self.count)(Field::Climbs) {
            all.push(tell!(
                words,
                "It may break {most} of the walls at most, each with a move into its cell.",
                "<벽>을 {most}개까지 부수고 그 칸으로 들어갈 수 있습니다."
            ));
        } else if has(Cell::Wall) && !settings.features().contains(Features::TILT) {
            all.push(tell!(words, "It never enters a wall.", "<벽>에는 들어갈 수 없습니다."));
        }
        all.extend((self.count)(Field::Jumps).map(|most| {
            tell!(
                words,
                "Jumps allowed: {most}. A jump is the move of a chess knight, over anything, in place of a step.",
                "이동 가운데 {most}번까지는 체스의 나이트처럼 뛸 수 있고, 사이에 무엇이 있어도 됩니다."
            )
        }));
        all
    }

    /// What wins, and within how many moves.
    pub(super) fn goal(&self) -> Vec<String> {
        let &Self { words, settings, has, has_many_heroes, .. } = self;
        let mut all = vec![match settings.goal {
            Goal::Flood => return Vec::new(),
            Goal::Exit if has_many_heroes && has(Cell::Decoy) => tell!(
                words,
                "A marble that reaches an exit drops out. Every hero must drop, and no decoy may, even in the same tilt.",
                "<출구>에 닿은 구슬은 빠집니다. <주인공>은 모두 빼내야 하고, <미끼 구슬>은 같은 차례에라도 빠지면 안 됩니다."
            ),
            Goal::Exit if has_many_heroes => tell!(
                words,
                "A marble that reaches an exit drops out. Every hero must drop.",
                "<출구>에 닿은 구슬은 빠집니다. <주인공>을 모두 빼내면 성공입니다."
            ),
            Goal::Exit if has(Cell::Decoy) => tell!(
                words,
                "A marble that reaches the exit drops out. The hero must drop, and the decoy must not, even in the same tilt.",
                "<출구>에 닿은 구슬은 빠집니다. <주인공>은 빼내야 하고, <미끼 구슬>은 같은 차례에라도 빠지면 안 됩니다."
            ),
            Goal::Exit => {
                tell!(words, "The hero wins on reaching an exit.", "<출구>에 도착하면 성공입니다.")
            }
            Goal::Edge if words.ends_on_border() => tell!(
                words,
                "The hero wins on reaching the border.",
                "가장자리 칸에 도착하면 성공입니다."
            ),
            Goal::Edge => tell!(
                words,
                "The hero wins by stepping off the map.",
                "판 밖으로 나가면 성공입니다."
            ),
            Goal::Keys => tell!(
                words,
                "The hero wins on holding a key of every kind.",
                "<열쇠>를 종류별로 하나씩 모두 모으면 성공입니다."
            ),
            Goal::Stop if has(Cell::Key(Letter::FIRST)) && words.problem.is_none() => tell!(
                words,
                "The hero wins by ending a move on the exit with a key of every kind; until then the exit is floor.",
                "<열쇠>를 종류별로 하나씩 모은 뒤 <출구>에 멈추면 성공이고, 그전에는 <출구>도 그냥 지나갈 수 있습니다."
            ),
            Goal::Stop if has(Cell::Key(Letter::FIRST)) => tell!(
                words,
                "The hero wins by ending a move on the exit, holding every key; until then the exit is floor.",
                "<열쇠>가 있는 칸을 모두 지난 뒤 <출구>에 멈추면 성공이고, 그전에는 <출구>도 그냥 지나갈 수 있습니다."
            ),
            Goal::Stop => tell!(
                words,
                "The hero wins by ending a move on the exit.",
                "이동을 마쳤을 때 <출구>에 있으면 성공입니다."
            ),
        }];
        all.extend((self.count)(Field::Limit).map(|most| {
            tell!(words, "At most {most} moves are allowed.", "{most}번까지만 움직일 수 있습니다.")
        }));
        all
    }
}
