//! The log's columns, and what a spreadsheet may have done to them.

use csv::ByteRecord;

pub(super) const LEADING_COLUMNS: [&str; 3] = ["game", "table", "block"];
pub(super) const SEAT_COLUMNS: [&str; 6] =
    ["agent", "role", "payoff", "place", "forfeit", "outcome"];

pub(super) fn columns(seats: usize) -> Vec<String> {
    let of_seats = (0..seats).flat_map(|seat| SEAT_COLUMNS.map(|name| format!("{name}_{seat}")));
    LEADING_COLUMNS.map(str::to_owned).into_iter().chain(of_seats).chain(["moves".into()]).collect()
}

pub(crate) fn header(seats: usize) -> String {
    columns(seats).join(",") + "\n"
}

/// Why `row` is not the header, and what to do about it.
pub(super) fn fault(row: &ByteRecord, columns: &[String]) -> Option<String> {
    let names: Result<Vec<&str>, _> = row.iter().map(std::str::from_utf8).collect();
    let Some(names) = names.ok().filter(|_| !row.as_slice().contains(&0)) else {
        return Some("it is not UTF-8 text: save it as CSV UTF-8".to_owned());
    };
    let mut names: Vec<&str> = names.into_iter().map(str::trim).collect();
    while names.pop_if(|name| name.is_empty()).is_some() {}
    if names.iter().map(|name| name.to_lowercase()).eq(columns.iter().cloned()) {
        return None;
    }
    let separators = [(';', "semicolons"), ('\t', "tabs"), ('|', "bars")];
    let is_known = |name: &str| columns.iter().any(|column| column == name);
    let separator = separators.iter().find(|(separator, _)| {
        names
            .iter()
            .any(|name| name.split(*separator).skip(1).any(|x| is_known(x.trim_matches('"'))))
    });
    let extra = names.iter().find(|name| !is_known(name));
    let missing = columns.iter().find(|column| !names.contains(&column.as_str()));
    Some(match (separator, extra, missing) {
        (Some((_, name)), ..) => {
            format!("its columns are separated by {name}: save it with commas and decimal points")
        }
        _ if !names.iter().any(|name| is_known(name)) => {
            "its first line is not the header: make it begin with game,table,block,... again".into()
        }
        (_, Some(extra), None) => {
            format!("it has an extra column, '{extra}': keep that in a copy, and take it out here")
        }
        (_, Some(extra), Some(missing)) => {
            format!("it has a column '{extra}' and none called '{missing}': restore the name")
        }
        (_, None, Some(missing)) => {
            format!("the column '{missing}' is missing: restore it, or the game in config.toml")
        }
        (_, None, None) => "its columns were moved or repeated: restore their order".to_owned(),
    })
}
