//! What the user says of a file that the file does not say itself.

use std::str::FromStr;

use encoding_rs::Encoding;
use plyforge_game::text::excerpt;
use plyforge_registry::Game;

/// How to read a file.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// For records that name no game. Its keys overrule the file's.
    pub game: Option<Game>,
    /// Overrules what the file declares, but not a byte-order mark.
    pub encoding: Option<TextEncoding>,
    /// Whether a list of moves runs on to the next blank line.
    pub join_lines: bool,
    /// A `.pos` file is known by its name, and the name of a Kalah log may give the board's size.
    pub file_name: String,
    /// The content of `WTHOR.JOU`.
    pub wthor_players: Vec<u8>,
    /// The content of `WTHOR.TRN`.
    pub wthor_tournaments: Vec<u8>,
}

impl ReadOptions {
    pub(crate) fn has_extension(&self, extension: &str) -> bool {
        self.file_name.rsplit_once('.').is_some_and(|it| it.1.eq_ignore_ascii_case(extension))
    }
}

/// An encoding, read from a label such as `gbk` or `windows-1251`.
#[derive(Clone, Copy, Debug)]
pub struct TextEncoding(pub(crate) &'static Encoding);

impl FromStr for TextEncoding {
    type Err = String;

    fn from_str(label: &str) -> Result<Self, String> {
        // Windows programs name these by their code pages, which the web's list of labels lacks.
        let standard = match &*label.trim().to_ascii_lowercase() {
            "cp932" => "shift_jis",
            "cp936" => "gbk",
            "cp949" => "euc-kr",
            "cp950" => "big5",
            _ => label,
        };
        Encoding::for_label_no_replacement(standard.as_bytes()).map(Self).ok_or_else(|| {
            let examples = "utf-8, utf-16le, latin1, windows-1251, gbk or shift_jis";
            format!("`{}` is not an encoding such as {examples}", excerpt(label))
        })
    }
}
