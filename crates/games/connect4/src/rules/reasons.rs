//! Reasons for moves. A threat is an empty cell that would complete a line.

use plyforge_game::reason::{ALLOWS_WIN, Explained, Fact, PlayedLine, decisive, later};
use plyforge_game::{Game, Player};

use crate::rules::{Connect4, lines_through, set_bits};

const BLOCK: u32 = 500;
const PREVENTED_FORK: u32 = 400;
const WASTED_THREAT: u32 = 300;
const WAITING_THREAT: u32 = 100;
/// A threat that can be played at once is blocked at once.
const PLAYABLE_THREAT: u32 = 50;

/// Why the mover cannot stop the opponent from winning.
enum Bind {
    DoubleThreat(usize, usize),
    StackedThreats(usize),
    Zugzwang,
}

impl Connect4 {
    /// Whether `player` has a threat this many cells above the lowest empty one of a column.
    fn has_threat(&self, player: Player, column: usize, above: usize) -> bool {
        let row = self.height_of(column) + above;
        row < self.dims.height
            && lines_through(column, row).into_iter().any(|(line, bit)| {
                let word = self.lines[player.index()][line] | 1 << bit;
                let run = (word >> bit).trailing_ones() + (word << (63 - bit)).leading_ones();
                run as usize > self.dims.connect
            })
    }

    /// The columns in which `player` would win at once.
    fn winning_columns(&self, player: Player) -> Vec<usize> {
        set_bits(self.open).filter(|&it| self.has_threat(player, it, 0)).collect()
    }

    fn bind(&self) -> Option<Bind> {
        let opponent = self.mover().other();
        if self.result().is_some() || !self.winning_columns(self.mover()).is_empty() {
            return None;
        }
        let is_poisoned = |column| self.has_threat(opponent, column, 1);
        match self.winning_columns(opponent)[..] {
            [] => set_bits(self.open).all(is_poisoned).then_some(Bind::Zugzwang),
            [column] => is_poisoned(column).then_some(Bind::StackedThreats(column)),
            [one, other, ..] => Some(Bind::DoubleThreat(one, other)),
        }
    }

    /// Whether a disc of `player`, whoever is to move, could make a double threat.
    fn can_fork(&self, player: Player) -> bool {
        set_bits(self.open).any(|column| {
            let mut next = self.clone();
            !next.drop_stone(player, column) && next.winning_columns(player).len() > 1
        })
    }
}

/// The first bind that one side gets into: its place in [`Bind`], its words, and the moves to it.
fn first_bind(line: &PlayedLine<Connect4>, is_own: bool) -> Option<(usize, String, usize)> {
    let mut plies = (1..=line.moves.len()).filter(|&it| line.is_own(it) == is_own);
    let (bind, plies) = plies.find_map(|it| Some((line.positions[it].bind()?, it)))?;
    let (kind, what) = match bind {
        Bind::DoubleThreat(one, other) => {
            (0, format!("a double threat in columns {} and {}", one + 1, other + 1))
        }
        Bind::StackedThreats(column) => (1, format!("stacked threats in column {}", column + 1)),
        Bind::Zugzwang => {
            (2, format!("a zugzwang, in which {} must play under a threat", line.side(plies)))
        }
    };
    Some((kind, what + &later(plies - 1), plies))
}

/// The lowest threat that the move at `ply` makes and that cannot be played yet.
fn waiting_threat(line: &PlayedLine<Connect4>, ply: usize) -> Option<String> {
    let (before, after) = (&line.positions[ply], line.positions.get(ply + 1)?);
    let has_threat = |position: &Connect4, column: usize, row: usize| {
        position.has_threat(before.mover(), column, row - position.height_of(column))
    };
    let cells =
        (1..after.dims.height).flat_map(|row| set_bits(after.open).map(move |it| (it, row)));
    let (column, row) =
        cells.filter(|&(column, row)| row > after.height_of(column)).find(|&(column, row)| {
            has_threat(after, column, row) && !has_threat(before, column, row)
        })?;
    Some(format!("a waiting threat in column {}, row {}", column + 1, row + 1))
}

impl Explained for Connect4 {
    fn merits(line: &PlayedLine<Self>) -> Vec<Fact> {
        let (before, after) = (&line.positions[0], &line.positions[1]);
        let (player, opponent) = (before.mover(), after.mover());
        let mut facts = Vec::new();
        if let Some((kind, what, plies)) = first_bind(line, false) {
            let kind = ["double_threat", "stacked_threats", "zugzwang"][kind];
            let verb = if plies == 1 && kind != "zugzwang" { "makes" } else { "leads to" };
            facts.push(Fact::new(kind, decisive(plies), plies, format!("{verb} {what}")));
        }
        if before.has_threat(opponent, line.moves[0].into(), 0) {
            let text = format!("blocks {}'s threat in {}", line.side(1), line.name(0));
            facts.push(Fact::new("block", BLOCK, 1, text));
        } else if before.can_fork(opponent) && !after.can_fork(opponent) {
            let text = "prevents a double threat";
            facts.push(Fact::new("prevents_double_threat", PREVENTED_FORK, 1, text));
        }
        if let Some(threat) = waiting_threat(line, 0) {
            facts.push(Fact::new("threat", WAITING_THREAT, 1, format!("makes {threat}")));
        }
        if let Some(column) = after.winning_columns(player).first() {
            let text = format!("threatens to win in column {}", column + 1);
            facts.push(Fact::new("threatens_win", PLAYABLE_THREAT, 1, text));
        }
        facts
    }

    fn faults(line: &PlayedLine<Self>) -> Vec<Fact> {
        let Some(&reply) = line.moves.get(1) else { return Vec::new() };
        let (before, is_on_top) = (&line.positions[0], reply == line.moves[0]);
        let (own, opponent, column) = (line.side(0), line.side(1), line.name(1));
        if line.positions[2].is_won {
            let (kind, verb) = match is_on_top {
                true => ("plays_under_threat", "plays under"),
                false => ("ignores_threat", "does not block"),
            };
            let text = format!("{verb} {opponent}'s threat in {column}");
            return vec![Fact::new(kind, ALLOWS_WIN + 1, 2, text)];
        }
        let mut facts = Vec::new();
        if let Some((kind, what, plies)) = first_bind(line, true) {
            let kind = ["allows_double_threat", "allows_stacked_threats", "allows_zugzwang"][kind];
            facts.push(Fact::new(kind, decisive(plies), plies, format!("allows {what}")));
        }
        if is_on_top && before.has_threat(before.mover(), reply.into(), 1) {
            let text = format!("wastes {own}'s threat in {column}, which {opponent} now blocks");
            facts.push(Fact::new("wastes_threat", WASTED_THREAT, 2, text));
        }
        if let Some(threat) = waiting_threat(line, 1) {
            facts.push(Fact::new("allows_threat", WAITING_THREAT, 2, format!("allows {threat}")));
        }
        facts
    }

    fn move_name(&self, column: u8) -> String {
        format!("column {}", column + 1)
    }
}
