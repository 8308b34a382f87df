//! A review as one web page, which needs no other file and runs no script.

use plyforge::Player;
use plyforge::record::{Format, Node, Record};
use plyforge::review::{Judgement, Mark, Review};

use super::table;

pub const HEAD: &str = include_str!("head.html");
pub const FOOT: &str = "</main>\n</body>\n</html>\n";

const GRAPH_WIDTH: f64 = 720.0;
const GRAPH_HEIGHT: f64 = 160.0;
/// How much of a better line is shown.
const LINE_PLIES: usize = 10;

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn element(name: &str, text: &str) -> String {
    format!("<{name}>{}</{name}>", escape(text))
}

fn class(mark: Option<Mark>) -> &'static str {
    match mark {
        None => "",
        Some(Mark::Inaccuracy) => "slight",
        Some(_) => "grave",
    }
}

fn diagram(record: &Record, node: Node) -> String {
    Record::new(&record.position(node)).write(Format::Svg).map(|it| it.text).unwrap_or_default()
}

fn graph(record: &Record, review: &Review) -> String {
    let step = GRAPH_WIDTH / record.moves().len().max(1) as f64;
    let point = |it: &Judgement| {
        (it.number as f64 * step, (1.0 - it.chances_of(Player::First)) * GRAPH_HEIGHT)
    };
    let Some(first) = review.moves.first() else { return String::new() };
    let own = first.before.win_chance();
    let opening = if first.player == Player::First { own } else { 1.0 - own };
    let left = (first.number - 1) as f64 * step;
    let points =
        [(left, (1.0 - opening) * GRAPH_HEIGHT)].into_iter().chain(review.moves.iter().map(point));
    let outline: String = points.map(|(x, y)| format!("L{x:.1} {y:.1}")).collect();
    let dots = review.moves.iter().filter_map(|it| {
        let ((x, y), class) = (point(it), class(it.mark));
        let tip = element("title", &format!("{}: {}", table::name(record.game(), it), it.mark?));
        Some(format!(r#"<circle class="{class}" cx="{x:.1}" cy="{y:.1}" r="5">{tip}</circle>"#))
    });
    let label = format!("{}'s chances, move by move", record.game().side(Player::First));
    format!(
        r#"<figure><svg class="graph" viewBox="0 0 {GRAPH_WIDTH} {GRAPH_HEIGHT}" role="img" aria-label="{label}">
<path class="area" d="M{left:.1} {GRAPH_HEIGHT}{outline}V{GRAPH_HEIGHT}Z"/><path class="level" d="M0 {}H{GRAPH_WIDTH}"/>
{}</svg><figcaption>{label}</figcaption></figure>
"#,
        GRAPH_HEIGHT / 2.0,
        dots.collect::<String>()
    )
}

/// The position before a marked move, with what went wrong.
fn lesson(record: &Record, judgement: &Judgement) -> Option<String> {
    let (game, mark) = (record.game(), judgement.mark?);
    let line = &judgement.best_line[..judgement.best_line.len().min(LINE_PLIES)];
    Some(format!(
        "<figure>{}<figcaption>{} {} {}</figcaption></figure>\n",
        diagram(record, record.parent(judgement.node)?),
        element("strong", &format!("Before {}: {mark}.", table::name(game, judgement))),
        escape(&table::comparison(game, judgement)),
        escape(&format!("Best line: {}.", line.join(" "))),
    ))
}

pub fn section(record: &Record, review: &Review) -> String {
    let game = record.game();
    let mut html = format!("<section>\n{}\n", element("h1", &table::title(record)));
    html.extend(table::summary(record, review).iter().map(|it| element("p", it)));
    html += &graph(record, review);
    html += "<div class=\"diagrams\">\n";
    html.extend(review.moves.iter().filter_map(|it| lesson(record, it)));
    let end = diagram(record, record.end());
    html +=
        &format!("<figure>{end}<figcaption>The final position.</figcaption></figure>\n</div>\n");
    let headings = table::headings(game).map(|it| element("th", &it)).concat();
    html += &format!(
        "<div class=\"moves\"><table>{}\n<tr>{headings}</tr>\n",
        element("caption", table::LEGEND)
    );
    for judgement in &review.moves {
        let cells = table::cells(game, judgement).map(|it| element("td", &it)).concat();
        html += &format!("<tr class=\"{}\">{cells}</tr>\n", class(judgement.mark));
    }
    html + "</table></div>\n</section>\n"
}
