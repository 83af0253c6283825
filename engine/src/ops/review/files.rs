//! A review's `mistakes.csv`, `decisions.csv` and `report.html`.

use serde_json::json;

use super::{source::Case, summary::Review, tally::Judged};
use crate::base::{error::Result, run_folder::RunFolder};
use crate::report::{Page, sheet::Sheet, sheet::number};

const SHOWN_MISTAKES: usize = 10;

pub(super) fn write(review: &Review, folder: &RunFolder) -> Result<()> {
    review.sheet().write(folder.path())?;
    page(review)?.write(folder.path())
}

/// The points of every game's chart.
pub(super) fn write_decisions(cases: &[Case], judged: &[Judged], folder: &RunFolder) -> Result<()> {
    let finished =
        cases.iter().zip(judged).filter_map(|(case, it)| Some((case, it.luck.as_ref()?)));
    let rows = finished.flat_map(|(case, luck)| {
        luck.decisions.iter().map(move |&(index, worth, loss)| {
            let names = [json!(case.number), json!(index), json!(case.agent), json!(case.seat)];
            names.into_iter().chain([worth, loss, luck.result].map(number)).collect()
        })
    });
    Sheet::new("decisions", "game,move,agent,seat,worth,loss,result", rows).write(folder.path())
}

fn page(review: &Review) -> Result<Page> {
    let mut page = Page::new(&format!("Review: {}", review.game));
    page.section("Loss", &review.legend());
    page.table(&review.agents_table());
    for agent in &review.agents {
        if let Some((number, luck)) = &agent.worst_game {
            let game = if agent.games > 1 { "costliest game" } else { "game" };
            page.section(&format!("Luck and play in {}'s {game}", agent.agent), &luck.sentence());
            page.markup(&luck.chart(&format!("Game {number}"))?);
        }
        let heading = format!("What {} should change", agent.agent);
        let Some(kinds) = review.kinds_table(agent) else {
            page.section(&heading, "No mistake stands clear of the noise.");
            continue;
        };
        page.section(&heading, "Tips, its mistakes by kind, and the worst as it saw the table.");
        review.tips(agent).iter().for_each(|line| page.paragraph(line));
        page.table(&kinds);
        for mistake in review.mistakes_of(&agent.agent).take(SHOWN_MISTAKES) {
            page.paragraph(&format!("Game {}. {}", mistake.game, mistake.judgement.headline()));
            page.preformatted(&mistake.judgement.evidence());
        }
    }
    Ok(page)
}
