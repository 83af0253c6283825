//! Rows that are given both as a CSV file and as JSON.

use std::path::Path;

use serde_json::{Map, Value};

use crate::arena::csv_field;
use crate::base::{error::Result, files};

pub(crate) struct Sheet {
    /// The stem of its file, and its key in JSON.
    pub name: &'static str,
    pub header: Vec<String>,
    pub rows: Vec<Vec<Value>>,
}

impl Sheet {
    pub fn to_json(&self) -> Value {
        let object =
            |row: &Vec<Value>| Map::from_iter(self.header.iter().cloned().zip(row.clone()));
        self.rows.iter().map(object).collect()
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        let field = |value: &Value| match value {
            Value::Null => String::new(),
            Value::Number(number) => number.to_string(),
            other => csv_field(&as_typed(other)),
        };
        let header = self.header.iter().map(|name| csv_field(name)).collect();
        let rows = self.rows.iter().map(|row| row.iter().map(field).collect());
        let line = |cells: Vec<_>| cells.join(",") + "\n";
        let csv: String = std::iter::once(header).chain(rows).map(line).collect();
        files::write_atomically(&folder.join(format!("{}.csv", self.name)), csv.as_bytes())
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
    ((value * 1e10).round() / 1e10 + 0.0).into()
}
