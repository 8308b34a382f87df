//! What a line of plain text looks like, before any rules are asked.

/// How many points such as `f5` a text names.
pub(super) fn count_points(text: &str) -> usize {
    let pairs = text.as_bytes().windows(2);
    pairs.filter(|pair| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit()).count()
}

/// Whether most of a line looks like moves, right or wrong.
pub(super) fn is_list(line: &str) -> bool {
    let (mut rest, mut fitting, mut foreign) = (line.as_bytes(), 0, 0);
    while !rest.is_empty() {
        let (length, tally) = match rest {
            [b' ' | b'\t' | b',' | b'[' | b']' | b'(' | b')' | b'-' | b':' | b'.', ..] => {
                rest = &rest[1..];
                continue;
            }
            _ if rest.get(..4).is_some_and(|it| it.eq_ignore_ascii_case(b"pass")) => {
                (4, &mut fitting)
            }
            [letter, b'0'..=b'9', ..] if letter.is_ascii_alphabetic() => (2, &mut fitting),
            [b'0'..=b'9', ..] => (1, &mut fitting),
            _ => (1, &mut foreign),
        };
        *tally += length;
        rest = &rest[length..];
    }
    fitting > foreign
}

/// Whether a line that no game accepts was meant as a setup.
pub(super) fn is_setup(line: &str) -> bool {
    let board = line.split([' ', ';']).next().unwrap_or(line);
    let symbols = board.chars().filter(|&it| "xXoO*-./".contains(it)).count();
    let is_drawn = board.contains(['x', 'X', 'o', 'O']) && symbols > 16.max(board.len() / 2);
    let is_pits = board.contains(',') && board.contains(':') && board.contains('/');
    is_drawn || is_pits || line.starts_with("p1=")
}

/// Whether a word closes a game: `1-0`, `47-17`, `*`.
pub(super) fn is_result(word: &str) -> bool {
    let is_score = word.starts_with(|it: char| it.is_ascii_digit())
        && word.contains('-')
        && word.chars().all(|it| it.is_ascii_digit() || "-/".contains(it));
    is_score || word == "*" || word == "?"
}

/// A word without the move number that it starts with: `12.`, `12...`.
pub(super) fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|it: char| it.is_ascii_digit());
    if rest != word && rest.starts_with('.') { rest.trim_start_matches('.') } else { word }
}

/// A line as a position's text: `1. f5 d6 2.c3 1-0` is `f5 d6 c3`.
pub(super) fn bare(line: &str) -> String {
    let mut words: Vec<&str> = line.split_whitespace().collect();
    let has_points = count_points(line) > 0;
    if has_points && words.last().is_some_and(|last| is_result(last)) {
        words.pop();
    }
    // Where the moves are numbers themselves, `4453.` is a list with a full stop.
    if has_points || words.len() > 1 && without_number(words[0]) != words[0] {
        words = words.into_iter().map(without_number).filter(|it| !it.is_empty()).collect();
    }
    let line = words.join(" ");
    // Some OBF files draw the discs as b and w.
    let (board, rest) = line.split_at(line.find(';').unwrap_or(line.len()));
    match board.len() > 64 && board.chars().all(|it| "bBwW-. ".contains(it)) {
        true => board.replace(['b', 'B'], "X").replace(['w', 'W'], "O") + rest,
        false => line,
    }
}
