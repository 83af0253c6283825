//! A run resumes from a `training.csv` that was saved again, and loses no row.

use super::{log, stderr, with_tiny};
use crate::support::Sandbox;

const LOG: &str = "run/training.csv";

/// Trains for three iterations, and changes the log.
fn with_log(change: impl Fn(&str) -> Vec<u8>) -> Sandbox {
    let sandbox = with_tiny("", "");
    sandbox.ok("train kuhn --config tiny.toml --iterations 3 --out run");
    sandbox.write(LOG, change(&sandbox.read(LOG)));
    sandbox
}

/// Goes on to five iterations, and returns the warnings.
fn resume(sandbox: &Sandbox) -> String {
    let messages = stderr(sandbox, "train kuhn --resume --out run --iterations 5");
    messages.lines().filter(|line| line.starts_with("warning")).collect()
}

fn each_line(text: &str, change: impl Fn(usize, &str) -> String) -> Vec<u8> {
    text.lines()
        .enumerate()
        .flat_map(|(row, line)| (change(row, line) + "\n").into_bytes())
        .collect()
}

#[test]
fn line_ends_encodings_and_torn_rows_change_nothing() {
    let changes: [fn(&str) -> Vec<u8>; 7] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.trim_end().into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("{text}4,0.1,7").into(),
        |text| format!("{text}1").into(),
        |text| format!("{text}\0\0\0").into(),
    ];
    let logs = changes.map(|change| {
        let sandbox = with_log(change);
        assert_eq!(resume(&sandbox), "");
        log(&sandbox, "run")
    });
    assert_eq!(logs[0].len(), 6);
    assert!(logs.iter().all(|log| *log == logs[0]));
}

#[test]
fn a_users_columns_rows_and_roundings_are_named_and_kept() {
    type Change = fn(usize, &str) -> String;
    let changes: [(Change, &str); 4] = [
        (|_, line| format!("\"my, note\",{line}"), "extra column, which is kept: 'my, note'"),
        (|row, line| if row == 2 { line.replacen("0.", "1.", 2) } else { line.into() }, "rounded"),
        (|row, line| if row == 2 { "gone,".into() } else { line.into() }, "2 rows for 3"),
        (|row, line| if row == 0 { format!("My run\n{line}") } else { line.into() }, ""),
    ];
    for (change, warning) in changes {
        let sandbox = with_log(|text| each_line(text, change));
        let before = sandbox.read(LOG);
        let warnings = resume(&sandbox);
        assert!(
            warnings.contains(warning) && warnings.is_empty() == warning.is_empty(),
            "{warnings}"
        );
        let after = sandbox.read(LOG);
        let added: Vec<_> = after.strip_prefix(&before).unwrap().lines().collect();
        let indent = if warning.contains("column") { "," } else { "" };
        assert!(added.len() == 2 && added[0].starts_with(&format!("{indent}4,")), "{after}");
        assert!(sandbox.read("run/report.html").contains("5 iterations"));
    }
}

#[test]
fn a_note_on_a_row_that_is_repeated_survives_in_a_copy() {
    let sandbox = with_log(|text| {
        [
            each_line(text, |row, line| format!("{},{line}", if row == 0 { "note" } else { "" })),
            b"look,4,0.1\n".into(),
        ]
        .concat()
    });
    let before = sandbox.read(LOG);
    assert!(resume(&sandbox).contains("training.1.csv"));
    assert_eq!(sandbox.read("run/training.1.csv"), before);
}

#[test]
fn a_log_that_cannot_be_read_is_refused_and_untouched() {
    for (from, to, cause) in [
        (",", ";", "semicolons"),
        (",", "\t", "tabs"),
        ("iteration", "step", "no column called 'iteration'"),
        ("\n2,", "\n\"2,000\",", "'2,000' is not an iteration"),
    ] {
        let sandbox = with_log(|text| text.replace(from, to).into());
        let before = [LOG, "run/config.toml"].map(|file| sandbox.read(file));
        sandbox.refused("train kuhn --resume --out run --iterations 5", cause);
        assert_eq!([LOG, "run/config.toml"].map(|file| sandbox.read(file)), before);
    }
}
