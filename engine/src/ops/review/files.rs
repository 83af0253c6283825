//! A review's `mistakes.csv` and `report.html`.

use super::summary::Review;
use crate::base::{error::Result, run_folder::RunFolder};
use crate::report::Page;

const SHOWN_MISTAKES: usize = 10;

pub(super) fn write(review: &Review, folder: &RunFolder) -> Result<()> {
    review.sheet().write(folder.path())?;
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
