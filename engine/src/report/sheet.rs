//! Rows that are given both as a CSV file and as JSON, with users' text kept as text.

use std::path::Path;

use serde_json::{Map, Value};

use crate::base::{error::Result, files, run_folder::write_derived, text::csv_field};

pub(crate) struct Sheet<'a> {
    /// The stem of its file, and its key in JSON.
    pub name: &'static str,
    pub header: Vec<String>,
    /// Made as they are needed, since a large tournament has very many.
    pub rows: Box<dyn Iterator<Item = Vec<Value>> + 'a>,
}

impl<'a> Sheet<'a> {
    /// A sheet whose `header` is given as its line in the file.
    pub fn new(
        name: &'static str,
        header: &str,
        rows: impl Iterator<Item = Vec<Value>> + 'a,
    ) -> Self {
        Self { name, header: header.split(',').map(str::to_owned).collect(), rows: Box::new(rows) }
    }

    pub fn into_json(self) -> Value {
        self.rows.map(|row| Map::from_iter(self.header.iter().cloned().zip(row))).collect()
    }

    /// Writes its file in `folder`, with numbers as JSON has them: `1.0`, `1e-7`.
    pub fn write(self, folder: &Path) -> Result<()> {
        let path = folder.join(format!("{}.csv", self.name));
        files::write_atomically(&path, self.into_csv(Value::to_string).as_bytes())
    }

    /// Writes its file as a tournament does: in plain decimals, and with no wait for the disk.
    pub fn write_derived(self, folder: &Path) -> Result<()> {
        let path = folder.join(format!("{}.csv", self.name));
        let decimal = |number: &Value| number.as_f64().unwrap_or_default().to_string();
        write_derived(&path, &self.into_csv(decimal))
    }

    fn into_csv(self, number: fn(&Value) -> String) -> String {
        let field = |value: &Value| match value {
            Value::Null => String::new(),
            Value::Number(_) => number(value),
            _ => csv_field(&as_typed(value)),
        };
        let line = |row: Vec<Value>| row.iter().map(field).collect::<Vec<_>>().join(",") + "\n";
        let header = self.header.into_iter().map(Value::from).collect();
        std::iter::once(header).chain(self.rows).map(line).collect()
    }
}

/// A value without the quotes that JSON would give it.
pub(crate) fn as_typed(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => {
            format!("[{}]", items.iter().map(as_typed).collect::<Vec<_>>().join(","))
        }
        other => other.to_string(),
    }
}

/// To ten decimals, since later ones depend on the platform. Null if it is not finite.
pub(crate) fn number(value: f64) -> Value {
    // Adding 0 turns -0 into 0.
    ((value * 1e10).round() / 1e10 + 0.0).into()
}
