//! Building an HTML page in which users' text stays text.

use std::path::Path;

use super::TextTable;
use crate::base::{error::Result, files};

pub(crate) struct Page(String);

impl Page {
    pub fn new(title: &str) -> Self {
        let (title, style) = (escape(title), include_str!("style.css"));
        Self(format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{title}</title>\n<style>\n{style}</style>\n</head>\n<body>\n<h1>{title}</h1>\n"
        ))
    }

    pub fn section(&mut self, heading: &str, explanation: &str) {
        self.markup(&format!("<h2>{}</h2>", escape(heading)));
        self.paragraph(explanation);
    }

    pub fn paragraph(&mut self, text: &str) {
        self.markup(&format!("<p>{}</p>", escape(text)));
    }

    pub fn remark(&mut self, text: &str) {
        self.markup(&format!("<p class=\"remark\">{}</p>", escape(text)));
    }

    /// Text that keeps its lines and spaces.
    pub fn preformatted(&mut self, text: &str) {
        self.markup(&format!("<pre class=\"scroll\">{}</pre>", escape(text)));
    }

    /// Preformatted text that is hidden until its `summary` is clicked.
    pub fn folded(&mut self, summary: &str, text: &str) {
        self.markup(&format!("<details class=\"aside\"><summary>{}</summary>", escape(summary)));
        self.preformatted(text);
        self.markup("</details>");
    }

    /// A chart that keeps its own width.
    pub fn plot(&mut self, svg: &str) {
        self.markup(&format!("<div class=\"scroll\">{svg}</div>"));
    }

    pub fn table(&mut self, table: &TextTable<impl AsRef<str>>) {
        let cell = |tag: &str, column: usize, text: &str| match column < table.name_columns {
            true => name_cell(tag, text),
            // An interval goes under its figure if the table is too wide, and stays in one piece.
            false => match escape(text).split_once(" (") {
                Some((figure, rest)) => {
                    format!("<{tag} class=\"wraps\">{figure} <span>({rest}</span></{tag}>")
                }
                None => format!("<{tag}>{}</{tag}>", escape(text)),
            },
        };
        let header: String =
            table.header.iter().enumerate().map(|(i, text)| cell("th", i, text.as_ref())).collect();
        let row = |row: &Vec<String>| {
            row.iter().enumerate().map(|(i, text)| cell("td", i, text)).collect()
        };
        self.grid("plain", &header, table.rows.iter().map(row));
    }

    /// A table whose `header` and `rows` are each the markup of a row's cells.
    pub fn grid(&mut self, class: &str, header: &str, rows: impl Iterator<Item = String>) {
        self.markup(&format!("<div class=\"scroll\"><table class=\"{class}\">"));
        self.markup(&format!("<thead><tr>{header}</tr></thead><tbody>"));
        rows.for_each(|row| self.markup(&format!("<tr>{row}</tr>")));
        self.markup("</tbody></table></div>");
    }

    /// Adds `html`, in which any user's text is escaped already.
    pub fn markup(&mut self, html: &str) {
        self.0.push_str(html);
        self.0.push('\n');
    }

    pub fn into_html(mut self) -> String {
        self.markup("</body>\n</html>");
        self.0
    }

    pub fn write(self, folder: &Path) -> Result<()> {
        files::write_atomically(&folder.join("report.html"), self.into_html().as_bytes())
    }
}

pub(crate) fn name_cell(tag: &str, name: &str) -> String {
    format!("<{tag} class=\"name\">{}</{tag}>", escape(name))
}

pub(super) fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
