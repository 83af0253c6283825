//! A review's `mistakes.csv` and `report.html`.

use serde_json::Value;

use super::summary::{Mistake, Review};
use crate::arena::csv_field;
use crate::base::{error::Result, files::write_atomically, run_folder::RunFolder};
use crate::report::Page;

const SHOWN_MISTAKES: usize = 10;

pub(super) fn write(review: &Review, folder: &RunFolder) -> Result<()> {
    let field = |cell: Value| cell.as_str().map_or_else(|| cell.to_string(), csv_field);
    let mut csv = Mistake::COLUMNS.join(",") + "\n";
    for mistake in &review.mistakes {
        csv += &(mistake.cells().map(field).join(",") + "\n");
    }
    write_atomically(&folder.file("mistakes.csv"), csv.as_bytes())?;
    page(review).write(folder.path())
}

fn page(review: &Review) -> Page {
    let mut page = Page::new(&format!("Review: {}", review.game));
    page.section("Loss", &review.legend());
    page.table(&review.agents_table());
    for agent in &review.agents {
        let heading = format!("What {} should change", agent.agent);
        let Some(kinds) = agent.kinds_table() else {
            page.section(&heading, "No mistake stands clear of the noise.");
            continue;
        };
        page.section(
            &heading,
            "Its mistakes by kind, and then the worst of them as it saw the table.",
        );
        page.table(&kinds);
        for mistake in review.mistakes_of(&agent.agent).take(SHOWN_MISTAKES) {
            page.paragraph(&format!("Game {}. {}", mistake.game, mistake.judgement.headline()));
            page.preformatted(&mistake.judgement.evidence());
        }
    }
    page
}
