//! Coyote's view in the bot protocol.

use super::{Coyote, View};
use crate::base::error::{Error, Result};

impl crate::game::Protocol for Coyote {
    fn view_to_json(&self, view: &View) -> serde_json::Value {
        format!("{view:?}").into()
    }

    fn view_from_json(&self, _: &serde_json::Value, _: Option<&View>) -> Result<View> {
        Err(Error::usage("not available yet"))
    }
}
