//! A diagram of the position that a record reaches, with move numbers.

use std::collections::HashMap;

use plyforge_game::Player;
use plyforge_game::view::{Board, Cell, Change, Colour, Grid, Look, Pits};
use plyforge_registry::{Position, replay};
use quick_xml::Writer;
use quick_xml::events::{BytesStart, BytesText, Event};

use crate::syntax::fields::one_line;
use crate::tree::Record;
use crate::written::{RecordPart, Written};

/// The side of a cell, in pixels. All else is measured in cells.
const CELL: f64 = 30.0;
/// How many empty points are drawn around the stones of a board with no edge.
const MARGIN: i32 = 2;
/// The most of such a board that is drawn, each way from the last move.
const REACH: i32 = 30;
/// The characters of a caption that fit across one cell.
const LETTERS_A_CELL: f64 = 4.0;
const WOOD: &str = "#dcb673";
const INK: &str = "#222";

/// The most characters of a name that are shown.
const NAME_LETTERS: usize = 200;

fn pixels(cells: f64) -> String {
    format!("{:.1}", cells * CELL)
}

fn element(
    name: &'static str,
    attributes: &[(&str, &str)],
    text: Option<&str>,
) -> Vec<Event<'static>> {
    let start = BytesStart::new(name).with_attributes(attributes.iter().copied());
    let Some(text) = text else { return vec![Event::Empty(start)] };
    let end = start.to_end().into_owned();
    vec![Event::Start(start), Event::Text(BytesText::new(text).into_owned()), Event::End(end)]
}

/// Shapes, and the room that they take up.
#[derive(Default)]
struct SvgDrawing {
    shapes: Vec<Event<'static>>,
    width: f64,
    height: f64,
}

impl SvgDrawing {
    fn rectangle(&mut self, (x, y): (f64, f64), (width, height): (f64, f64), fill: &str) {
        let [x, y, width, height] = [x, y, width, height].map(pixels);
        let attributes = [
            ("x", &*x),
            ("y", &y),
            ("width", &width),
            ("height", &height),
            ("rx", "4"),
            ("fill", fill),
        ];
        self.shapes.extend(element("rect", &attributes, None));
    }

    fn line(&mut self, from: (f64, f64), to: (f64, f64)) {
        let [x1, y1, x2, y2] = [from.0, from.1, to.0, to.1].map(|it| it * CELL);
        let path = format!("M{x1} {y1}L{x2} {y2}");
        self.shapes.extend(element("path", &[("d", &path), ("stroke", "#0008")], None));
    }

    fn disc(&mut self, (x, y): (f64, f64), radius: f64, fill: &str, ring: Option<&str>) {
        let [x, y, radius] = [x, y, radius].map(pixels);
        let (stroke, width) = ring.map_or(("#0006", "1"), |colour| (colour, "3"));
        let attributes = [
            ("cx", &*x),
            ("cy", &y),
            ("r", &radius),
            ("fill", fill),
            ("stroke", stroke),
            ("stroke-width", width),
        ];
        self.shapes.extend(element("circle", &attributes, None));
    }

    fn text(&mut self, (x, y): (f64, f64), fill: &str, text: &str) {
        const BASELINE: f64 = 0.15;
        // XML has no way to write control characters, or these two.
        let text = one_line(text).replace(['\u{fffe}', '\u{ffff}'], " ");
        let [x, y] = [x, y + BASELINE].map(pixels);
        self.shapes.extend(element("text", &[("x", &x), ("y", &y), ("fill", fill)], Some(&text)));
    }

    fn into_svg(self, title: &str) -> String {
        let [width, height] = [self.width, self.height].map(|it| (it * CELL).round().to_string());
        let root = BytesStart::new("svg").with_attributes([
            ("xmlns", "http://www.w3.org/2000/svg"),
            ("width", &width),
            ("height", &height),
            ("viewBox", &format!("0 0 {width} {height}")),
            ("role", "img"),
            ("font-family", "sans-serif"),
            ("font-size", "12"),
            ("text-anchor", "middle"),
        ]);
        let background = [("width", "100%"), ("height", "100%"), ("fill", "#fff")];
        let head = element("title", &[], Some(title)).into_iter().chain(element(
            "rect",
            &background,
            None,
        ));
        let (start, end) = (Event::Start(root.clone()), Event::End(root.to_end()));
        let mut writer = Writer::new_with_indent(Vec::new(), b' ', 0);
        for event in [start].into_iter().chain(head).chain(self.shapes).chain([end]) {
            writer.write_event(event).expect("writing to memory cannot fail");
        }
        String::from_utf8(writer.into_inner()).expect("only text was written") + "\n"
    }

    /// Adds centred lines below the board.
    fn caption(&mut self, parts: impl IntoIterator<Item = String>) {
        let room = (self.width * LETTERS_A_CELL) as usize;
        let mut lines = vec![String::new()];
        for part in parts {
            let letters: Vec<char> = part.chars().collect();
            for piece in letters.chunks(room).map(String::from_iter) {
                match lines.last_mut() {
                    Some(line) if line.chars().count() + piece.chars().count() < room => {
                        line.extend([" ", &piece]);
                    }
                    _ => lines.push(piece),
                }
            }
        }
        for line in lines.iter().filter(|line| !line.is_empty()) {
            self.text((self.width / 2.0, self.height + 0.2), INK, line.trim());
            self.height += 0.6;
        }
    }
}

/// The colour of a player's stones, and of the numbers on them.
fn colours(position: &Position, player: Player) -> (&'static str, &'static str) {
    let side = player.index() ^ usize::from(replay(position).is_swapped());
    match replay(position).appearance().colours[side] {
        Colour::Black => ("#1b1b1b", "#fff"),
        Colour::Red => ("#c9302c", "#fff"),
        Colour::Green => ("#22887a", "#fff"),
        Colour::Yellow => ("#f5cf3d", INK),
        Colour::Orange => ("#f0b03e", INK),
        Colour::White => ("#fafafa", INK),
    }
}

/// The columns from the left and the rows from the top, with their names.
fn axes(grid: &Grid, last: Option<Cell>) -> [Vec<(i32, String)>; 2] {
    let [columns, mut rows]: [Vec<_>; 2] = match &grid.axes {
        Some(axes) => [&axes.columns, &axes.rows].map(|names| (0..).zip(names.clone()).collect()),
        None => {
            let cells = || grid.stones.iter().map(|&(cell, _)| [cell.x, cell.y]);
            let focus = last.map(|it| [it.x, it.y]).or(cells().min()).unwrap_or_default();
            let is_near =
                |cell: &[i32; 2]| (0..2).all(|it| cell[it].abs_diff(focus[it]) <= REACH as u32);
            [0, 1].map(|axis| {
                let near = || cells().filter(is_near).map(|cell| cell[axis]).chain([focus[axis]]);
                let span = near().min().unwrap_or(0) - MARGIN..=near().max().unwrap_or(0) + MARGIN;
                // A long number has no room, and its end tells one line from the next.
                span.map(|at| (at, (at % 1000).to_string())).collect()
            })
        }
    };
    rows.reverse();
    [columns, rows]
}

/// Draws the board, and returns how many stones are out of view.
fn draw_grid(
    diagram: &mut SvgDrawing,
    end: &Position,
    grid: &Grid,
    placed: &[(usize, Cell)],
) -> usize {
    let last = placed.last().map(|&(_, cell)| cell);
    let [columns, rows] = axes(grid, last);
    let (width, height) = (columns.len() as f64, rows.len() as f64);
    (diagram.width, diagram.height) = ((width + 1.5).max(8.0), height + 1.7);
    let (fill, line_offset) = match replay(end).appearance().look {
        Look::Columns => ("#2a5db0", None),
        Look::Squares => ("#2e8b57", Some(0.0)),
        _ => (WOOD, Some(0.5)),
    };
    diagram.rectangle((1.0, 0.5), (width, height), fill);
    let centre = |column: usize, row: usize| (column as f64 + 1.5, row as f64 + 1.0);
    for (column, (_, name)) in columns.iter().enumerate() {
        diagram.text((centre(column, 0).0, height + 0.9), INK, name);
        if let Some(offset) = line_offset {
            let x = column as f64 + 1.0 + offset;
            diagram.line((x, 0.5 + offset), (x, 0.5 + height - offset));
        }
    }
    for (row, (_, name)) in rows.iter().enumerate() {
        diagram.text((0.5, centre(0, row).1), INK, name);
        if let Some(offset) = line_offset {
            let y = row as f64 + 0.5 + offset;
            diagram.line((1.0 + offset, y), (1.0 + width - offset, y));
        }
    }
    let mut stones: HashMap<Cell, Player> = grid.stones.iter().copied().collect();
    let numbers: HashMap<Cell, usize> =
        placed.iter().map(|&(number, cell)| (cell, number)).collect();
    for (row, &(y, _)) in rows.iter().enumerate() {
        for (column, &(x, _)) in columns.iter().enumerate() {
            let (cell, at) = (Cell { x, y }, centre(column, row));
            if let Some(player) = stones.remove(&cell) {
                let (fill, ink) = colours(end, player);
                let is_marked = Some(cell) == last || grid.winning.contains(&cell);
                diagram.disc(at, 0.44, fill, is_marked.then_some("#f80"));
                numbers
                    .get(&cell)
                    .into_iter()
                    .for_each(|it| diagram.text(at, ink, &it.to_string()));
            } else if line_offset.is_none() {
                diagram.disc(at, 0.44, "#fff", None);
            }
        }
    }
    stones.len()
}

/// Player 1 sits below and sows to the right.
fn draw_pits(diagram: &mut SvgDrawing, pits: &Pits) {
    const PITCH: f64 = 1.4;
    let count = pits.rows[0].len();
    let width = (count + 2) as f64 * PITCH + 0.4;
    (diagram.width, diagram.height) = ((width + 1.0).max(8.0), 4.8);
    diagram.rectangle((0.5, 0.8), (width, 3.0), WOOD);
    let x = |place: usize| 0.7 + (place as f64 + 0.5) * PITCH;
    let mut hole = |at, stones: u32| {
        diagram.disc(at, 0.6, "#f6e7c5", None);
        diagram.text(at, INK, &stones.to_string());
    };
    hole((x(count + 1), 2.3), pits.stores[0]);
    hole((x(0), 2.3), pits.stores[1]);
    for pit in 0..count {
        hole((x(pit + 1), 3.0), pits.rows[0][pit]);
        hole((x(count - pit), 1.6), pits.rows[1][pit]);
    }
    for pit in 1..=count {
        diagram.text((x(pit), 4.15), INK, &pit.to_string());
        diagram.text((x(count + 1 - pit), 0.45), INK, &pit.to_string());
    }
}

/// Where each stone was put, with its number. Passes are not counted.
fn placements(mut position: Position, moves: &[&str]) -> Vec<(usize, Cell)> {
    let cells = moves.iter().filter_map(|mv| {
        match position.play(mv).ok().and_then(|_| position.last_change()) {
            Some(Change::Place { cell, .. }) => Some(cell),
            _ => None,
        }
    });
    (1..).zip(cells).collect()
}

pub(crate) fn write(record: &Record) -> Written {
    let (game, moves, end) = (record.game(), record.moves(), record.position(record.end()));
    let mut diagram = SvgDrawing::default();
    let mut notes = Vec::new();
    match end.board() {
        Board::Grid(grid) => {
            let hidden =
                draw_grid(&mut diagram, &end, &grid, &placements(record.start().clone(), &moves));
            notes.extend((hidden > 0).then(|| format!("Stones out of view: {hidden}.")));
        }
        Board::Pits(pits) => {
            draw_pits(&mut diagram, &pits);
            notes.extend((1..).zip(&moves).map(|(number, mv)| format!("({number})\u{a0}{mv}")));
        }
        _ => unreachable!("every game is played on a grid or on pits"),
    }
    notes.extend(moves.get(end.ply()).map(|foul| format!("{foul} is a foul.")));
    let named = Player::BOTH.into_iter().zip(&record.players);
    diagram.caption(named.filter_map(|(it, name)| {
        Some(format!("{}: {:.NAME_LETTERS$}.", end.side(it), name.as_ref()?))
    }));
    diagram.caption(notes);
    let text = diagram.into_svg(&format!("{}, after move {}", game.title(), moves.len()));
    let parts = [
        RecordPart::Variations,
        RecordPart::Comments,
        RecordPart::Date,
        RecordPart::Result,
        RecordPart::Tags,
    ];
    Written::without(record, text, &parts)
}
