//! The index of positions: sorted runs of postings, as in a log-structured merge tree.
//!
//! A row for each posting would be inserted at random into a B-tree of gigabytes. So a batch of games
//! is sorted in memory and appended as one segment, and a query asks each segment in turn.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use plyforge_explorer::{Posting, SAMPLES, YearAndResult};
use rusqlite::{Connection, Result, params};

/// The most in one segment. In memory they take 96 MB, which is most of what an import needs.
pub(crate) const SEGMENT_POSTINGS: usize = 1 << 22;
/// As many as fill a page of 4 KiB.
const BLOCK_POSTINGS: usize = 224;
/// A position with more postings in a segment has its counts stored too.
const POPULAR_POSTINGS: usize = 512;
const POSTING_BYTES: usize = 18;
const COUNT_BYTES: usize = POSTING_BYTES + 4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Segment {
    pub id: i64,
    pub first_game: u32,
    pub last_game: u32,
    postings: usize,
}

fn encode(posting: &Posting, bytes: &mut Vec<u8>) {
    bytes.extend(posting.key.to_le_bytes());
    bytes.extend(posting.game.to_le_bytes());
    bytes.extend(posting.next.to_le_bytes());
    bytes.extend(posting.year_and_result.0.to_le_bytes());
}

fn field<const N: usize>(bytes: &[u8], at: usize) -> [u8; N] {
    bytes[at..at + N].try_into().expect("the slice has this length")
}

fn decode(bytes: &[u8]) -> Posting {
    Posting {
        key: i64::from_le_bytes(field(bytes, 0)),
        game: u32::from_le_bytes(field(bytes, 8)),
        next: u32::from_le_bytes(field(bytes, 12)),
        year_and_result: YearAndResult(u16::from_le_bytes(field(bytes, 16))),
    }
}

fn decode_all(block: &[u8]) -> impl Iterator<Item = Posting> {
    block.chunks_exact(POSTING_BYTES).map(decode)
}

/// In the order of their games.
pub(crate) fn list(connection: &Connection) -> Result<Vec<Segment>> {
    let sql = "SELECT id, first_game, last_game, postings FROM segments ORDER BY first_game";
    let mut statement = connection.prepare_cached(sql)?;
    let rows = statement.query_map([], |row| {
        let (id, first_game, last_game, postings) = row.try_into()?;
        Ok(Segment { id, first_game, last_game, postings })
    })?;
    rows.collect()
}

/// Adds the postings of the newest games. The last segments join them unless they are much larger,
/// so that many small imports leave few segments.
pub(crate) fn append(
    connection: &Connection,
    postings: &mut Vec<Posting>,
    most: usize,
) -> Result<()> {
    for last in list(connection)?.iter().rev() {
        if last.postings > 2 * postings.len() || last.postings + postings.len() > most {
            break;
        }
        take(connection, last, postings)?;
    }
    write(connection, postings)
}

/// Moves a segment's postings from the file to the end of a list.
pub(crate) fn take(
    connection: &Connection,
    segment: &Segment,
    postings: &mut Vec<Posting>,
) -> Result<()> {
    let mut blocks = connection.prepare_cached("SELECT postings FROM blocks WHERE segment = ?")?;
    let mut rows = blocks.query([segment.id])?;
    while let Some(row) = rows.next()? {
        postings.extend(decode_all(row.get_ref(0)?.as_blob()?));
    }
    connection.execute("DELETE FROM blocks WHERE segment = ?", [segment.id])?;
    connection.execute("DELETE FROM counts WHERE segment = ?", [segment.id])?;
    connection.execute("DELETE FROM segments WHERE id = ?", [segment.id]).map(drop)
}

/// Moves the postings to a new segment. No other may have games in the range of theirs.
pub(crate) fn write(connection: &Connection, postings: &mut Vec<Posting>) -> Result<()> {
    let games = || postings.iter().map(|it| it.game);
    let Some((first, last)) = games().min().zip(games().max()) else { return Ok(()) };
    let sql = "INSERT INTO segments (first_game, last_game, postings) VALUES (?, ?, ?)";
    let segment = connection.prepare_cached(sql)?.insert(params![first, last, postings.len()])?;
    postings.sort_unstable_by_key(|it| (it.key, it.game));

    let mut bytes = Vec::new();
    let mut insert = connection.prepare_cached("INSERT INTO blocks VALUES (?, ?, ?, ?)")?;
    for block in postings.chunks(BLOCK_POSTINGS) {
        bytes.clear();
        block.iter().for_each(|it| encode(it, &mut bytes));
        let last = block[block.len() - 1];
        insert.execute(params![segment, last.key, last.game, bytes])?;
    }
    let mut insert = connection.prepare_cached("INSERT INTO counts VALUES (?, ?, ?)")?;
    for position in postings.chunk_by(|one, next| one.key == next.key) {
        if position.len() > POPULAR_POSTINGS {
            let counts = in_brief(position);
            if counts.len() <= position.len() * POSTING_BYTES / 2 {
                insert.execute(params![position[0].key, segment, counts])?;
            }
        }
    }
    postings.clear();
    Ok(())
}

/// The latest games of each year and result one by one, and the others counted by their moves.
fn in_brief(position: &[Posting]) -> Vec<u8> {
    let (mut seen, mut counts) = (BTreeMap::<_, usize>::new(), BTreeMap::new());
    for posting in position.iter().rev() {
        let later = seen.entry(posting.year_and_result).or_default();
        let group = (posting.year_and_result, posting.next, SAMPLES.min(*later));
        counts.entry(group).or_insert((posting, 0_u32)).1 += 1;
        *later += 1;
    }
    let mut bytes = Vec::new();
    for (posting, games) in counts.into_values() {
        encode(posting, &mut bytes);
        bytes.extend(games.to_le_bytes());
    }
    bytes
}

/// Gives `visit` a position's stored counts, and returns the segments that have them.
pub(crate) fn stored_counts(
    connection: &Connection,
    key: i64,
    mut visit: impl FnMut(Posting, u32),
) -> Result<Vec<i64>> {
    let mut counts =
        connection.prepare_cached("SELECT segment, postings FROM counts WHERE key = ?")?;
    let (mut rows, mut segments) = (counts.query([key])?, Vec::new());
    while let Some(row) = rows.next()? {
        segments.push(row.get(0)?);
        for count in row.get_ref(1)?.as_blob()?.chunks_exact(COUNT_BYTES) {
            visit(decode(count), u32::from_le_bytes(field(count, POSTING_BYTES)));
        }
    }
    Ok(segments)
}

const BLOCKS_FROM: &str = "SELECT postings, last_key, last_game FROM blocks
    WHERE segment = ? AND (last_key, last_game) >= (?, ?) ORDER BY last_key, last_game";

/// Gives `visit` a position's postings, until it breaks.
pub(crate) fn scan(
    connection: &Connection,
    segment: &Segment,
    key: i64,
    mut visit: impl FnMut(Posting) -> ControlFlow<()>,
) -> Result<ControlFlow<()>> {
    let mut blocks = connection.prepare_cached(BLOCKS_FROM)?;
    let mut rows = blocks.query([segment.id, key, 0])?;
    while let Some(row) = rows.next()? {
        let block = decode_all(row.get_ref(0)?.as_blob()?);
        if block.filter(|it| it.key == key).try_for_each(&mut visit).is_break() {
            return Ok(ControlFlow::Break(()));
        } else if row.get::<_, i64>(1)? > key {
            break;
        }
    }
    Ok(ControlFlow::Continue(()))
}

/// Appends a position's postings for some sorted games, and reads only the blocks that may have one.
pub(crate) fn seek(
    connection: &Connection,
    segment: &Segment,
    key: i64,
    games: &[u32],
    found: &mut Vec<Posting>,
) -> Result<()> {
    let mut blocks = connection.prepare_cached(BLOCKS_FROM)?;
    let mut games = &games[games.partition_point(|&it| it < segment.first_game)..];
    while let Some(&game) = games.first().filter(|&&it| it <= segment.last_game) {
        let mut rows = blocks.query([segment.id, key, game.into()])?;
        let Some(row) = rows.next()? else { break };
        let last: (i64, u32) = (row.get(1)?, row.get(2)?);
        let (here, later) = games.split_at(games.partition_point(|&it| (key, it) <= last));
        let block = decode_all(row.get_ref(0)?.as_blob()?);
        found.extend(block.filter(|it| it.key == key && here.binary_search(&it.game).is_ok()));
        games = later;
    }
    Ok(())
}
