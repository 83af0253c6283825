//! Coyote's agents.

use super::Coyote;
use crate::agent::Catalog;

pub(super) fn catalog() -> Catalog<Coyote> {
    Catalog { agents: vec![], field: &["random"], opponents: &["random"], load_model: None }
}
