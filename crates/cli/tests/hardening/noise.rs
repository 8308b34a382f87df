//! Damage to valid input.

use fastrand::Rng;

/// The edges of the integer types and of the rules, and what only looks like a number.
const NUMBERS: &str = "0 1 2 -1 -0 +1 007 12 13 26 27 64 65 127 128 255 256 288 289 32768 65535 \
    65536 999999999 1000000000 -1000000000 1000000001 2147483647 2147483648 -2147483648 4294967295 \
    4294967296 9223372036854775807 -9223372036854775808 18446744073709551615 18446744073709551616 \
    340282366920938463463374607431768211456 0.5 1e-320 1e18 1.8e19 1e308 1e999 nan inf -inf 0x10 ٣ ３";
/// Several bytes long, of no width, or of another length in the other letter case.
const CHARACTERS: &str =
    "éßİıǅ\u{212a}ﬃ½石🂡\u{301}\u{a0}\u{85}\u{200b}\u{2028}\u{202e}\u{3000}\u{feff}\u{10ffff}";
const PUNCTUATION: &[u8] = b" \t\r\n\0\x1b,.:;/=-+#%@*\"'\\()[]{}<>&";
const NOT_UTF8: [&[u8]; 6] =
    [b"\xff\xfe", b"\xfe\xff", b"\xc3", b"\x80", b"\xed\xa0\x80", b"\xf0\x9f"];
/// Just over the longest line that is read.
const LONG_LINE_BYTES: usize = (1 << 20) + 1;

pub fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())].clone()
}

/// One of the words of `text`.
pub fn word<'a>(rng: &mut Rng, text: &'a str) -> &'a str {
    pick(rng, &text.split_whitespace().collect::<Vec<_>>())
}

pub fn one_in(rng: &mut Rng, count: u32) -> bool {
    rng.u32(..count) == 0
}

pub fn number(rng: &mut Rng) -> &'static str {
    word(rng, NUMBERS)
}

/// `template` with a number, more often plain than odd, for each `$`.
pub fn fill(rng: &mut Rng, template: &str) -> String {
    let part = |letter| match letter {
        '$' if one_in(rng, 3) => number(rng).to_owned(),
        '$' => rng.u8(1..10).to_string(),
        _ => letter.to_string(),
    };
    template.chars().map(part).collect()
}

/// `text`, damaged one time in `count`.
pub fn sometimes(rng: &mut Rng, count: u32, text: impl AsRef<[u8]>) -> Vec<u8> {
    if one_in(rng, count) { damage(rng, text) } else { text.as_ref().to_vec() }
}

pub fn damage(rng: &mut Rng, text: impl AsRef<[u8]>) -> Vec<u8> {
    let mut bytes = text.as_ref().to_vec();
    (0..pick(rng, &[1, 1, 1, 2, 4])).for_each(|_| change(rng, &mut bytes));
    bytes
}

fn change(rng: &mut Rng, bytes: &mut Vec<u8>) {
    let at = rng.usize(..=bytes.len());
    let end = bytes.len().min(at + rng.usize(1..12));
    let (range, new): (_, Vec<u8>) = match rng.u8(..12) {
        0..3 => {
            let start = (at..bytes.len()).find(|&it| bytes[it].is_ascii_digit()).unwrap_or(at);
            let digits = bytes[start..].iter().take_while(|it| it.is_ascii_digit()).count();
            (start..start + digits, number(rng).into())
        }
        3 | 4 => (at..at, pick(rng, &Vec::from_iter(CHARACTERS.chars())).to_string().into()),
        5 => (at..at, vec![pick(rng, PUNCTUATION)]),
        6 => (at..at, pick(rng, &NOT_UTF8).into()),
        7 => (at..end.min(at + 1), vec![rng.u8(..)]),
        8 => (at..end, Vec::new()),
        9 => (at..bytes.len(), Vec::new()),
        10 => (at..end, bytes[at..end].to_ascii_uppercase()),
        _ => {
            let length = if one_in(rng, 30) { LONG_LINE_BYTES } else { pick(rng, &[9, 99, 9999]) };
            let piece = bytes[at..end].iter().copied().filter(|it| !b"\r\n".contains(it));
            (at..at, piece.cycle().take(length).collect())
        }
    };
    bytes.splice(range, new);
}

/// The lines as a file, with one in three damaged.
pub fn damaged_lines(rng: &mut Rng, lines: &[String]) -> Vec<u8> {
    let ending = pick(rng, &["\n", "\n", "\r\n"]);
    lines.iter().flat_map(|line| [sometimes(rng, 3, line), ending.into()]).flatten().collect()
}
