//! A line of comma-separated values, as a spreadsheet may have saved it.

/// No table that is read has a longer row, and splitting one takes many times its length.
const MAX_ROW_BYTES: usize = 64 << 10;

/// The separator that a line has most of.
pub(crate) fn separator(line: &str) -> u8 {
    let count = |separator: &u8| line.bytes().filter(|it| it == separator).count();
    [b'\t', b';', b','].into_iter().max_by_key(count).unwrap_or(b',')
}

/// The cells of a row, trimmed, without the empty ones at its end.
pub(crate) fn cells(line: &str, separator: u8) -> Result<Vec<String>, String> {
    if line.len() > MAX_ROW_BYTES {
        return Err("its row is longer than the limit of 64 kB".to_owned());
    }
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).trim(csv::Trim::All);
    let row = builder.from_reader(line.as_bytes()).into_records().next().transpose();
    let row = row.map_err(|error| error.to_string())?.unwrap_or_default();
    let mut cells: Vec<String> = row.iter().map(str::to_owned).collect();
    while cells.pop_if(|it| it.is_empty()).is_some() {}
    Ok(cells)
}
