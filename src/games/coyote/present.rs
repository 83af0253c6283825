//! Coyote at the terminal.

use super::{Coyote, State, View};
use crate::game::{Action, Seat};

impl crate::game::Presentable for Coyote {
    fn rules(&self) -> String {
        String::new()
    }
    fn render(&self, view: &View, _: &[String]) -> String {
        format!("{view:?}")
    }
    fn prompt(&self, _: &View) -> String {
        String::new()
    }
    fn parse_move(&self, _: &View, _: &str) -> Result<Action, String> {
        Err("not available yet".into())
    }
    fn narrate(&self, _: &State, action: Action, _: Option<Seat>, _: &[String]) -> Option<String> {
        Some(action.to_string())
    }
}
