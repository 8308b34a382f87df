//! Gomoku and Pente.

use std::collections::HashMap;

use plyforge::view::{Cell, Change};
use plyforge::{Player, Position};

use crate::{Shown, WAYS, against, explore, says, step};

#[derive(Clone)]
struct Stones<'a> {
    position: &'a Position,
    owners: HashMap<Cell, Player>,
    size: Option<i32>,
}

impl<'a> Stones<'a> {
    fn of(position: &'a Position) -> Self {
        let grid = position.grid().unwrap();
        let size = grid.axes.map(|it| it.rows.len() as i32);
        Self { position, owners: grid.stones.into_iter().collect(), size }
    }

    fn with(&self, cell: Cell, player: Player) -> Self {
        let mut next = self.clone();
        next.owners.insert(cell, player);
        next
    }

    fn is_empty(&self, cell: Cell) -> bool {
        let is_inside =
            self.size.is_none_or(|it| cell.x.min(cell.y) >= 0 && cell.x.max(cell.y) < it);
        is_inside && !self.owners.contains_key(&cell)
    }

    /// Whether `cell` is in a five of `player`, who also has the `added` points.
    fn is_five(&self, player: Player, cell: Cell, way: (i32, i32), added: &[Cell]) -> bool {
        let has = |it: Cell| added.contains(&it) || self.owners.get(&it) == Some(&player);
        let run = |sign: i32| (1..).take_while(|it| has(step(cell, way, sign * it))).count();
        let length = 1 + run(1) + run(-1);
        let is_exact =
            player == Player::First && self.position.game().to_string().contains("renju");
        length == 5 || length > 5 && !is_exact
    }

    fn near(&self, cell: Cell, way: (i32, i32)) -> impl Iterator<Item = Cell> {
        (-5..=5).map(move |it| step(cell, way, it)).filter(|&it| self.is_empty(it))
    }

    /// Whether a stone on `added` gives an open four through `cell`.
    fn is_open_four(&self, player: Player, cell: Cell, way: (i32, i32), added: Cell) -> bool {
        let wins = |end| {
            end != added && self.is_empty(end) && self.is_five(player, cell, way, &[added, end])
        };
        (-4..0).any(|it| wins(step(cell, way, it)) && wins(step(cell, way, it + 5)))
    }

    /// The points that complete a five through a stone, and its open threes and open fours.
    fn rows(&self, cell: Cell) -> (Vec<Cell>, usize, usize) {
        let (mut fives, mut threes, mut open_fours) = (Vec::new(), 0, 0);
        for (&player, way) in
            self.owners.get(&cell).into_iter().flat_map(|it| WAYS.map(|way| (it, way)))
        {
            let ends: Vec<_> =
                self.near(cell, way).filter(|&it| self.is_five(player, cell, way, &[it])).collect();
            let can_open = self.near(cell, way).any(|it| self.is_open_four(player, cell, way, it));
            threes += usize::from(ends.is_empty() && can_open);
            open_fours += usize::from(self.is_open_four(player, cell, way, cell));
            fives.extend(ends);
        }
        (fives, threes, open_fours)
    }

    /// Whether the rows through a stone are what the text calls them.
    fn makes(&self, cell: Cell, text: &str) -> bool {
        let (fives, threes, open_fours) = self.rows(cell);
        says(text, "an open four") && open_fours > 0
            || says(text, "a double four") && fives.len() > 1
            || says(text, "a four-three") && fives.len() == 1 && threes > 0
            || says(text, "a double three") && fives.is_empty() && threes > 1
            || says(text, "an open three") && fives.is_empty() && threes > 0
            || says(text, "a four") && fives.len() == 1
    }

    /// The names of the points from which `player` would capture a pair.
    fn captures(&self, player: Player) -> Vec<String> {
        let grid = self.position.grid().unwrap();
        let own = self.owners.iter().filter(|it| *it.1 == player).map(|it| *it.0);
        let rays = own.flat_map(|it| {
            WAYS.into_iter().flat_map(move |way| [(it, way), (it, (-way.0, -way.1))])
        });
        let is_enemy = |cell| self.owners.get(&cell) == Some(&player.other());
        let pairs =
            rays.filter(|&(it, way)| is_enemy(step(it, way, 1)) && is_enemy(step(it, way, 2)));
        let points = pairs.map(|(it, way)| step(it, way, 3)).filter(|&it| self.is_empty(it));
        points.filter_map(|it| grid.name(it)).collect()
    }
}

/// Whether the move at `ply` makes a four or a three, or blocks a four.
fn is_forcing(shown: &Shown<'_>, ply: usize) -> bool {
    let (cell, after) = (shown.cell(ply).unwrap(), Stones::of(&shown.positions[ply + 1]));
    let blocks = |&way| after.is_five(after.position.viewpoint(), cell, way, &[]);
    after.rows(cell) != (Vec::new(), 0, 0) || WAYS.iter().any(blocks)
}

fn check(shown: &Shown<'_>, kind: &str, text: &str) -> bool {
    let plies = shown.moves.len();
    let (claim, is_merit) = kind.strip_prefix("allows_").map_or((kind, true), |it| (it, false));
    let (before, end) = (Stones::of(&shown.positions[plies - 1]), Stones::of(shown.end()));
    let (cell, mover) = (shown.cell(plies - 1).unwrap(), before.position.viewpoint());
    let (rival, is_direct) = (mover.other(), plies == 2 - usize::from(is_merit));
    if !shown.ends_with(is_merit)
        || plies == 1 && text.contains("later")
        || plies > 1 && !says(text, shown.last())
    {
        return false;
    }
    let mut earlier = (usize::from(!is_merit)..plies - 1).step_by(2);
    if says(text, "forcing") && !earlier.all(|ply| is_forcing(shown, ply)) {
        return false;
    }
    let can_open = |stones: &Stones<'_>, way| {
        let is_foul = |point| {
            let name = stones.position.grid().and_then(|it| it.name(point)).unwrap();
            stones.position.viewpoint() == rival && stones.position.forbidden().contains(&name)
        };
        stones.near(cell, way).any(|it| stones.is_open_four(rival, it, way, it) && !is_foul(it))
    };
    // An attack counts only if the stone before it does not threaten more.
    let is_in_time = || {
        let (fives, threes, _) =
            plies.checked_sub(2).map(|it| end.rows(shown.cell(it).unwrap())).unwrap_or_default();
        fives.is_empty() && (threes == 0 || !end.rows(cell).0.is_empty())
    };
    let named = |points: Vec<String>| -> Vec<_> {
        points.into_iter().filter(|it| says(text, it)).collect()
    };
    match claim {
        "open_three" | "four" => is_direct && end.makes(cell, text) && is_in_time(),
        "double_three" | "four_three" | "double_four" | "open_four" => {
            end.makes(cell, text) && is_in_time()
        }
        "forced_foul" => {
            let block = end.rows(cell).0.first().and_then(|&it| shown.end().grid()?.name(it));
            block.is_some_and(|it| says(text, &it) && shown.end().forbidden().contains(&it))
        }
        "open_twos" => {
            let opens = |way, one| {
                let next = end.with(one, mover);
                next.near(cell, way).any(|it| next.is_open_four(mover, cell, way, it))
            };
            let is_three =
                |way| end.near(cell, way).any(|it| end.is_open_four(mover, cell, way, it));
            let is_two = |way| !is_three(way) && end.near(cell, way).any(|it| opens(way, it));
            is_direct && says(text, &WAYS.into_iter().filter(|&it| is_two(it)).count().to_string())
        }
        "far_away" => {
            let is_far = |it: &Cell| it.x.abs_diff(cell.x).max(it.y.abs_diff(cell.y)) > 2;
            is_direct && before.owners.keys().all(is_far)
        }
        "blocks_four" => is_direct && WAYS.iter().any(|&way| before.is_five(rival, cell, way, &[])),
        "stops_open_three" => {
            is_direct && WAYS.iter().any(|&way| can_open(&before, way) && !can_open(&end, way))
        }
        "prevents_fork" => is_direct && before.with(cell, rival).makes(cell, text),
        "capture" => {
            let Some(Change::Place { captured, .. }) = shown.end().last_change() else { panic!() };
            let stones: usize = captured.iter().map(|it| it.cells.len()).sum();
            (plies == 1 || !is_merit)
                && says(
                    text,
                    &if stones == 2 { "a pair".into() } else { format!("{stones} stones") },
                )
        }
        "capture_threat" => {
            let mut points = named(end.captures(mover));
            points.retain(|it| !before.captures(mover).contains(it));
            is_direct && points.len() > usize::from(says(text, "both"))
        }
        "stops_capture" => {
            is_direct && !named(before.captures(rival)).is_empty() && end.captures(rival).is_empty()
        }
        _ => false,
    }
}

#[test]
fn gomoku_reasons_hold() {
    assert_eq!(
        explore(check, &["gomoku:size=9", "gomoku:size=infinite", "gomoku:rule=renju"], 12),
        "allows_double_four allows_double_three allows_four_three allows_open_four allows_open_three \
         allows_win blocks_four double_four double_three far_away forced_foul four four_three open_four open_three open_twos \
         prevents_fork stops_open_three win"
    );
}

#[test]
fn pente_reasons_hold() {
    let kinds = explore(check, &["pente:opening=centre"], 20);
    for kind in ["capture", "capture_threat", "stops_capture", "allows_capture"] {
        assert!(kinds.split(' ').any(|it| it == kind), "{kind} in {kinds}");
    }
    let fork = against("pente", "p1=L10,M10,K11,K12 p2=A19 turn=1", "A1 K10", "N10");
    assert_eq!(fork.unwrap(), "lets K10 threaten to capture at both K13 and N10");
}

#[test]
fn renju_s_fouls_are_reasons() {
    // Black would make two threes on h8, which is also where White's three is heading.
    let position = "p1=f8,g8,h9,h10,c3 p2=d4,e5,f6 turn=1";
    assert_eq!(
        against("gomoku:rule=renju", position, "h8", "g7").unwrap(),
        "is a foul, which loses"
    );
    let trap = against("gomoku:rule=renju", position, "a1 g7", "g7").unwrap();
    assert_eq!(trap, "allows a four at g7, whose block at h8 is a foul");
}
