//! Writing a game as a row.

use crate::arena::{block::Block, plan::Plan, record::Record};
use crate::base::text::csv_field;

pub(super) fn leading_numbers(block: &Block, rotation: usize) -> [u64; 3] {
    [block.game_number(rotation), block.table + 1, block.number_at_table + 1]
}

/// Formats rows. It runs for every game, so it avoids `fmt` and allocation where it can.
pub(crate) struct RowWriter {
    labels: Vec<String>,
    /// The last payoff that was not a whole number, and its text.
    fraction: (f64, String),
}

impl RowWriter {
    pub fn new(plan: &Plan) -> Self {
        let labels = plan.labels.iter().map(|label| csv_field(label)).collect();
        Self { labels, fraction: (f64::NAN, String::new()) }
    }

    pub fn write(&mut self, text: &mut Vec<u8>, block: &Block, rotation: usize, record: &Record) {
        for number in leading_numbers(block, rotation) {
            push_number(text, number);
        }
        for (seat, result) in record.seats.iter().enumerate() {
            push_field(text, &self.labels[usize::from(block.agent(rotation, seat))]);
            push_text(text, &result.role);
            self.push_payoff(text, result.payoff);
            push_number(text, result.place.into());
            push_text(text, result.forfeit.as_deref().unwrap_or(""));
            push_field(text, result.outcome_name());
        }
        text.extend_from_slice(&record.moves);
        text.push(b'\n');
    }

    fn push_payoff(&mut self, text: &mut Vec<u8>, payoff: f64) {
        let whole = payoff as i32;
        if f64::from(whole) == payoff {
            text.extend((whole < 0).then_some(b'-'));
            return push_number(text, whole.unsigned_abs().into());
        }
        if self.fraction.0 != payoff {
            self.fraction = (payoff, payoff.to_string());
        }
        push_field(text, &self.fraction.1);
    }
}

#[inline]
fn push_field(text: &mut Vec<u8>, field: &str) {
    text.extend_from_slice(field.as_bytes());
    text.push(b',');
}

#[inline]
fn push_text(text: &mut Vec<u8>, field: &str) {
    if field.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        push_field(text, field);
    } else {
        push_field(text, &csv_field(field));
    }
}

#[inline]
fn push_number(text: &mut Vec<u8>, mut number: u64) {
    if number < 10 {
        return text.extend_from_slice(&[b'0' + number as u8, b',']);
    }
    let start = text.len();
    loop {
        text.push(b'0' + (number % 10) as u8);
        number /= 10;
        if number == 0 {
            break;
        }
    }
    text[start..].reverse();
    text.push(b',');
}
