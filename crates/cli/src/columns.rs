//! Tables as text.

use console::{Alignment, measure_text_width, pad_str};

/// Lines up rows of equal length. Columns are set to the left, but for those that hold figures.
pub fn align<Row: AsRef<[String]>>(rows: &[Row], holds_figures: impl Fn(usize) -> bool) -> String {
    let width =
        |column: usize| rows.iter().map(|row| measure_text_width(&row.as_ref()[column])).max();
    let count = rows.first().map_or(0, |row| row.as_ref().len());
    let widths: Vec<usize> = (0..count).filter_map(width).collect();
    let line = |row: &Row| {
        let cells = row.as_ref().iter().enumerate().map(|(column, cell)| {
            let side = if holds_figures(column) { Alignment::Right } else { Alignment::Left };
            pad_str(cell, widths[column], side, None)
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_are_as_wide_as_they_look() {
        let rows = [["五子", "7", "a"], ["é", "100", ""]].map(|row| row.map(str::to_owned));
        assert_eq!(align(&rows, |column| column == 1), "五子    7  a\né     100");
    }
}
