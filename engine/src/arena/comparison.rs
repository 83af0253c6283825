//! Variants of a game side by side: one tournament for each, in a folder of its own.

use std::{fmt, iter, path::Path};

use super::report::{Bar, add_intervals};
use super::text::{self, Named};
use super::{Results, charts, sheets};
use crate::base::{error::Result, run_folder::write_derived};
use crate::game::Aim;
use crate::report::{Page, TextTable, sheet::Sheet};

/// One variant of a game.
#[derive(Clone, Debug)]
pub(crate) struct Variant {
    /// As the braces spell it.
    pub name: String,
    /// Within the folder of the whole comparison. Only letters, digits and hyphens.
    pub folder: String,
}

/// `Display` gives the tables that the command prints.
pub(crate) struct Comparison<'a> {
    pub variants: &'a [Variant],
    /// Of as many of the variants as have been played.
    pub results: &'a [Results],
}

impl Comparison<'_> {
    /// Writes `variants.csv`, each other sheet with the rows of all variants, and the report.
    pub fn write(&self, title: &str, folder: &Path) -> Result<()> {
        let mut sheets: Vec<Sheet> = Vec::new();
        for (variant, results) in self.each() {
            for (index, Sheet { name, header, rows }) in results.sheets().into_iter().enumerate() {
                let rows = rows.map(|row| [row, vec![variant.name.as_str().into()]].concat());
                match sheets.get_mut(index) {
                    Some(sheet) => {
                        let earlier = std::mem::replace(&mut sheet.rows, Box::new(iter::empty()));
                        sheet.rows = Box::new(earlier.chain(rows));
                    }
                    None => sheets.push(Sheet {
                        name,
                        header: [header, vec!["variant".to_owned()]].concat(),
                        rows: Box::new(rows),
                    }),
                }
            }
        }
        sheets.push(self.variants_sheet());
        sheets.into_iter().try_for_each(|sheet| sheets::write(sheet, folder))?;
        write_derived(&folder.join(charts::WIN_RATES_FILE), &self.chart())?;
        self.page(title).write(folder)
    }

    fn chart(&self) -> String {
        charts::win_rates(self.each().map(|(variant, results)| (variant.name.as_str(), results)))
    }

    fn each(&self) -> impl Iterator<Item = (&Variant, &Results)> {
        self.variants.iter().zip(self.results)
    }

    fn variants_sheet(&self) -> Sheet<'_> {
        let row = |(variant, Results { games, balance, .. }): (&Variant, &Results)| {
            vec![
                variant.name.as_str().into(),
                (*games).into(),
                balance.distinct_games.into(),
                balance.draw_rate.into(),
                balance.mean_moves.into(),
                balance.fewest_moves.into(),
                balance.most_moves.into(),
                variant.folder.as_str().into(),
            ]
        };
        let header = "variant,games,distinct_games,draw_rate,moves_mean,moves_min,moves_max,folder";
        Sheet::new("variants", header, self.each().map(row))
    }

    fn overview(&self) -> TextTable {
        let row = |(variant, Results { games, balance, .. }): (&Variant, &Results)| {
            vec![
                variant.name.clone(),
                games.to_string(),
                balance.distinct_games.to_string(),
                format!("{:.1}", 100.0 * balance.draw_rate),
                format!("{:.1}", balance.mean_moves),
                format!("{} to {}", balance.fewest_moves, balance.most_moves),
            ]
        };
        let header = vec!["variant", "games", "distinct", "draw %", "mean moves", "range"];
        TextTable { name_columns: 1, header, rows: self.each().map(row).collect() }
    }

    /// The `rows` of each variant, with the variant's name before their own.
    fn rows<'a>(&'a self, rows: fn(&'a Results) -> Vec<Named<'a>>) -> Vec<Named<'a>> {
        let of_variant = |(variant, results): (&Variant, &'a Results)| {
            let mut rows = rows(results);
            rows.iter_mut().for_each(|row| row.names.insert(0, variant.name.clone()));
            rows
        };
        self.each().flat_map(of_variant).collect()
    }

    fn balance(&self) -> Vec<Named<'_>> {
        self.rows(|results| results.balance.rows())
    }

    fn balance_table(&self) -> TextTable {
        TextTable::of(&["variant", "all agents as"], &self.balance(), false)
    }

    fn standings(&self) -> TextTable {
        let rows = self.rows(|results| results.standings().iter().map(Named::by_agent).collect());
        TextTable::of(&["variant", "agent"], &rows, true)
    }

    fn remarks(&self) -> impl Iterator<Item = String> {
        self.each().flat_map(|(variant, results)| {
            results.remarks().into_iter().map(|remark| format!("{}: {remark}", variant.name))
        })
    }

    fn page(&self, title: &str) -> Page {
        let mut page = Page::new(title);
        let (played, all) = (self.results.len(), self.variants.len());
        page.paragraph(&format!(
            "{played} of {all} variants. Brackets and bars hold 95% intervals."
        ));
        page.section("Standings", "The best agent of each variant comes first.");
        page.markup(&format!("<div class=\"scroll\">{}</div>", self.chart()));
        page.table(&self.standings());

        page.section("Which variant is fair?", "In a fair game, all seats do equally well.");
        page.table(&self.overview());
        page.paragraph("");
        let is_for_payoff = self.results.iter().all(|results| results.plan.aim == Aim::Payoff);
        let aim = if is_for_payoff { Aim::Payoff } else { Aim::Wins };
        let bar = |Named { names, standing }: Named| Bar::new(names.join(", "), standing, aim);
        let bars: Vec<Bar> = self.balance().into_iter().map(bar).collect();
        add_intervals(&mut page, text::merit_name(aim), &bars);
        page.paragraph("");
        self.remarks().for_each(|remark| page.remark(&remark));
        page.table(&self.balance_table());

        page.section("Each variant's own report", "They are in folders beside this file.");
        for (Variant { folder, .. }, _) in self.each() {
            page.markup(&format!("<p><a href=\"{folder}/report.html\">{folder}</a></p>"));
        }
        page
    }
}

impl fmt::Display for Comparison<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for table in [self.standings(), self.overview(), self.balance_table()] {
            writeln!(formatter, "{table}")?;
        }
        write!(
            formatter,
            "Brackets hold 95% intervals. Par is the win rate of an average agent in the same seats."
        )?;
        self.remarks().try_for_each(|remark| write!(formatter, "\n{remark}"))
    }
}
