//! Records on their way to the page and back.

use plyforge::record::{Entry, Format, ReadError, Reader};
use plyforge::{Game, Player, Stop};
use plyforge_records::ReadOptions;
use plyforge_session::study::{SavedStudy, StudySession, StudyView, read_record};
use plyforge_session::{Timestamp, view};
use serde::Deserialize;

use crate::messages::{Contents, Exported, ListedRecord};
use crate::refusal::{Refusable, reason};

/// In the order in which the page offers them.
const FORMATS: [Format; 10] = {
    use Format::*;
    [Jsonl, Sgf, Pgn, Ggf, Psq, Lib, Sav, Moves, Obf, Svg]
};
/// How many games of a file are listed at once.
const PAGE: usize = 100;

/// What is wanted of an uploaded file.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Selection {
    /// For records that name no game.
    game: Option<String>,
    /// One game, by its place in the file.
    number: Option<usize>,
    /// Lists the games that come after this number.
    after: usize,
    /// Lists only the games whose entry has all these words.
    find: String,
    /// The file's name.
    pub name: String,
    /// For text that is not UTF-8.
    encoding: Option<String>,
    /// Whether a list of moves runs on to the next blank line.
    join: bool,
    /// The lengths of WTHOR's two name files, which stand before the games in the upload.
    players: usize,
    tournaments: usize,
}

impl Selection {
    pub fn reader<'a>(&self, upload: &'a [u8]) -> Refusable<Reader<'a>> {
        const SHORT: &str = "the upload is shorter than its name files";
        let (players, rest) = upload.split_at_checked(self.players).ok_or(SHORT)?;
        let (tournaments, games) = rest.split_at_checked(self.tournaments).ok_or(SHORT)?;
        let options = ReadOptions {
            game: self.game.as_deref().map(str::parse::<Game>).transpose().map_err(reason)?,
            encoding: self.encoding.as_deref().map(str::parse).transpose()?,
            join_lines: self.join,
            file_name: self.name.clone(),
            wthor_players: players.to_vec(),
            wthor_tournaments: tournaments.to_vec(),
        };
        Ok(plyforge_records::reader(games, options))
    }
}

/// What is uploaded to be exported, and what is wanted of it.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ExportOptions {
    /// Whether it is an encoded study, and not a record.
    study: bool,
    /// Whether a study's review is written into it.
    review: bool,
}

/// A record or a study in each format that can hold it.
pub fn export(bytes: &[u8], wanted: &ExportOptions) -> Refusable<Vec<Exported>> {
    let record = match wanted.study {
        true => SavedStudy::decode(bytes)?.export(wanted.review),
        false => read_record(bytes)?,
    };
    let write = |format: Format| {
        let written = record.write(format).ok()?;
        // A binary file travels as a character for each byte.
        let binary = (format == Format::Lib)
            .then(|| written.bytes().iter().map(|&it| char::from(it)).collect());
        Some(Exported {
            format: format.to_string(),
            text: binary.unwrap_or(written.text),
            lacks: written.left_out,
        })
    };
    Ok(FORMATS.into_iter().filter_map(write).collect())
}

pub fn import(
    bytes: &[u8],
    wanted: &Selection,
    stop: &Stop,
    now: Timestamp,
) -> Refusable<Contents> {
    let find = wanted.find.to_lowercase();
    let mut entries = wanted.reader(bytes)?.zip(1..).take_while(|_| !stop.is_raised()).peekable();
    let (mut games, mut fault) = (Vec::new(), None);
    while let Some((entry, number)) = entries.next() {
        let is_wanted =
            wanted.number.map_or(number == 1 && entries.peek().is_none(), |it| it == number);
        let listed = match entry {
            Err(ReadError::Ambiguous { games, .. }) => return Ok(Contents::Ambiguous { games }),
            Ok(entry) if is_wanted => {
                let session = StudySession::new(entry.record, now);
                return Ok(Contents::One { study: StudyView::new(&session, entry.warnings)? });
            }
            Err(ReadError::Game { reason, .. }) if is_wanted => return Err(reason),
            Err(error) if is_wanted => return Err(error.to_string()),
            _ if wanted.number.is_some() || number <= wanted.after => continue,
            Ok(entry) => listed(&entry),
            Err(ReadError::Game { reason, .. }) => ListedRecord {
                number,
                title: "Unreadable".to_owned(),
                detail: reason,
                readable: false,
            },
            Err(error) => {
                fault = Some(error.to_string());
                break;
            }
        };
        let text = format!("{number} {} {}", listed.title, listed.detail).to_lowercase();
        if find.split_whitespace().all(|word| text.contains(word)) {
            games.push(listed);
        }
        if games.len() == PAGE {
            break;
        }
    }
    match wanted.number {
        Some(number) => Err(format!("there is no game {number}")),
        None => Ok(Contents::Many { games, more: entries.peek().is_some(), fault }),
    }
}

fn listed(entry: &Entry) -> ListedRecord {
    let (record, game) = (&entry.record, entry.record.game());
    let name = |it: Player| record.players[it.index()].as_deref().unwrap_or(game.side(it));
    let result =
        record.result().map(|it| view::winner(it).map_or("½–½", |it| ["1–0", "0–1"][it]));
    let length = match record.moves().len() {
        1 => "1 move".to_owned(),
        count => format!("{count} moves"),
    };
    let event = record.tags.get("event").map(String::as_str);
    let parts = [Some(game.title()), result, Some(&length), event, record.date.as_deref()];
    ListedRecord {
        number: entry.number,
        title: Player::BOTH.map(name).join(" – "),
        detail: parts.into_iter().flatten().collect::<Vec<_>>().join(" · "),
        readable: true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn open(text: &str, wanted: Selection) -> Refusable<Contents> {
        import(text.as_bytes(), &wanted, &Stop::new(), Timestamp::UNIX_EPOCH)
    }

    #[test]
    fn variations_know_their_parents_and_their_players() {
        let text = "(;GM[4]SZ[15];B[hh](;W[ig]C[Usual.];B[ii])(;W[hg]))";
        let Ok(Contents::One { study }) = open(text, Selection::default()) else { panic!() };
        let steps: Vec<_> =
            study.moves.iter().map(|it| (it.parent, &*it.r#move, it.player)).collect();
        assert_eq!(steps, [(0, "h8", 0), (1, "i9", 1), (2, "i7", 0), (1, "h9", 1)]);
        assert_eq!(study.moves[1].comment, "Usual.");
    }

    #[test]
    fn a_tag_is_hidden_only_if_it_serves_to_resume_the_game() {
        let mut record = read_record(b"f5 d6").unwrap();
        let names = ["colours", "seat1", "seating", "termination", "time_left2"];
        record.tags.extend(names.map(|name| (name.to_owned(), "x".to_owned())));
        let session = StudySession::new(record, Timestamp::UNIX_EPOCH);
        assert_eq!(StudyView::new(&session, Vec::new()).unwrap().facts, [["seating", "x"]]);
    }

    #[test]
    fn wthor_s_name_files_may_stand_before_the_games() {
        let header = |games: u8| [20, 0, 1, 1, games, 0, 0, 0, 1, 0, 0xd0, 0x07, 8, 0, 24, 0];
        let padded = |start: &[u8], length: usize| [start, &vec![0; length - start.len()]].concat();
        let [players, tournaments, games] = [
            [&header(0)[..], &padded(b"Engine A", 20)].concat(),
            [&header(0)[..], &padded(b"Cup", 26)].concat(),
            [&header(1)[..], &padded(&[0, 0, 0, 0, 0, 0, 40, 40, 56], 68)].concat(),
        ];
        let wanted = Selection {
            players: players.len(),
            tournaments: tournaments.len(),
            ..Selection::default()
        };
        let upload = [players, tournaments, games].concat();
        let record = wanted.reader(&upload).unwrap().next().unwrap().unwrap().record;
        assert_eq!(
            (record.players[0].as_deref(), &*record.tags["event"]),
            (Some("Engine A"), "Cup")
        );
        assert!(wanted.reader(&upload[..40]).is_err());
    }

    #[test]
    fn a_game_of_one_move_is_listed_in_the_singular() {
        let text = "(;GM[4]SZ[15];B[hh])(;GM[4]SZ[15];B[hh];W[ig])";
        let Ok(Contents::Many { games, .. }) = open(text, Selection::default()) else { panic!() };
        let details: Vec<_> = games.iter().map(|it| &it.detail).collect();
        assert_eq!(details, ["Gomoku · 1 move", "Gomoku · 2 moves"]);
    }

    #[test]
    fn a_file_of_many_is_listed_by_the_page_searched_and_picked_from() {
        let game = |name: &str| format!("(;GM[4]SZ[15]PB[{name}];B[hh])\n");
        let text = game("Engine A").repeat(PAGE) + &game("Engine Z") + "(;GM[4]SZ[15];B[hh];W[hh])";
        let numbers = |wanted| match open(&text, wanted) {
            Ok(Contents::Many { games, more, .. }) => {
                (games.iter().map(|it| (it.number, it.readable)).collect::<Vec<_>>(), more)
            }
            _ => panic!(),
        };
        let (first, more) = numbers(Selection::default());
        assert_eq!((first.len(), more), (PAGE, true));
        let rest = numbers(Selection { after: PAGE, ..Selection::default() });
        assert_eq!(rest, (vec![(101, true), (102, false)], false));
        assert_eq!(
            numbers(Selection { find: "z engine".into(), ..Selection::default() }).0,
            [(101, true)]
        );

        let pick = |number| open(&text, Selection { number: Some(number), ..Selection::default() });
        let Ok(Contents::One { study }) = pick(101) else { panic!() };
        assert_eq!(study.players[0].as_deref(), Some("Engine Z"));
        assert!(pick(102).err().unwrap().contains("move 2"));
        assert_eq!(pick(103).err().unwrap(), "there is no game 103");
    }
}
