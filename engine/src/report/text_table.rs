//! A table of text, for the terminal and for reports.

use std::fmt;

use console::{Alignment, measure_text_width, pad_str};

/// A table whose first columns hold names, and the rest numbers.
pub(crate) struct TextTable<Heading = &'static str> {
    pub name_columns: usize,
    pub header: Vec<Heading>,
    pub rows: Vec<Vec<String>>,
}

impl<Heading: AsRef<str>> fmt::Display for TextTable<Heading> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let header: Vec<String> = self.header.iter().map(|name| name.as_ref().to_owned()).collect();
        let lines = || std::iter::once(&header).chain(&self.rows);
        let widths: Vec<usize> = (0..header.len())
            .map(|column| lines().map(|row| measure_text_width(&row[column])).max().unwrap_or(0))
            .collect();
        for row in lines() {
            let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
                let side =
                    if column < self.name_columns { Alignment::Left } else { Alignment::Right };
                pad_str(cell, width, side, None)
            });
            writeln!(formatter, "{}", cells.collect::<Vec<_>>().join("  "))?;
        }
        Ok(())
    }
}
