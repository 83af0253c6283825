//! Bar charts of rates beside their par, as SVG.

use super::page::escape;
use crate::stats::Estimate;

/// In pixels.
const PLOT_WIDTH: f64 = 400.0;
const TEXT_WIDTH: f64 = 150.0;
const ROW: usize = 24;
const LETTER: usize = 8;
const MAX_LETTERS: usize = 44;

/// Rates run from 0 to 1.
pub(crate) struct RateBar<'a> {
    pub name: &'a str,
    pub rate: Estimate,
    pub par: f64,
    pub text: String,
}

/// A heading for each group, and its bars under it.
pub(crate) fn rate_chart(title: &str, groups: &[(&str, Vec<RateBar>)]) -> String {
    rate_chart_beside(title, "par: the rate of an average agent in the same seats", groups)
}

/// As [`rate_chart`], with a `legend` of one's own for the bars' par.
pub(crate) fn rate_chart_beside(
    title: &str,
    legend: &str,
    groups: &[(&str, Vec<RateBar>)],
) -> String {
    let names = groups.iter().flat_map(|group| &group.1).map(|bar| bar.name);
    let letters = names.map(console::measure_text_width).max().unwrap_or(0).min(MAX_LETTERS);
    let left = (36 + LETTER * letters) as f64;
    let x = |rate: f64| (10.0 * (left + PLOT_WIDTH * rate)).round() / 10.0;
    let short = |text: &str, letters| escape(&console::truncate_str(text, letters, "..."));

    let (mut rows, mut y) = (String::new(), 2 * ROW);
    for (heading, bars) in groups {
        y += ROW + 4;
        let heading = short(heading, 60 + letters);
        rows += &format!("<text x=\"10\" y=\"{y}\" font-weight=\"bold\">{heading}</text>\n");
        for RateBar { name, rate, par, text } in bars {
            y += ROW;
            let [value, low, high, par] = [rate.value, rate.low, rate.high, *par].map(x);
            rows += &format!(
                r##"<g transform="translate(0 {y})"><text x="20">{}</text>
<path d="M{left} -5H{value}" stroke="#7fb8dd" stroke-width="16"/>
<path d="M{low} -9v8m0 -4H{high}m0 -4v8" stroke="#08456e" stroke-width="1.5" fill="none"/>
<path d="M{par} -17v{ROW}" stroke="#d55e00" stroke-width="2" stroke-dasharray="4 2"/>
<text x="{}">{}</text></g>
"##,
                short(name, MAX_LETTERS),
                x(1.0) + 12.0,
                escape(text),
            );
        }
    }
    let tick = |percent: u32| {
        let (x, top, foot) = (x(f64::from(percent) / 100.0), 2 * ROW + 10, y + 10);
        format!(
            r##"<path d="M{x} {top}V{foot}" stroke="#e3e7ed"/><text x="{x}" y="{}" text-anchor="middle">{percent}</text>
"##,
            foot + 16
        )
    };
    let ticks: String = [0, 25, 50, 75, 100].map(tick).concat();
    let (width, height) = (x(1.0) + TEXT_WIDTH, y + 36);
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13" fill="#1c2430">
<rect width="100%" height="100%" fill="#fff"/>
<text x="10" y="22" font-size="16">{}</text>
<path d="M14 32v16" stroke="#d55e00" stroke-width="2" stroke-dasharray="4 2"/>
<text x="24" y="44">{}</text>
{ticks}{rows}</svg>
"##,
        escape(title),
        escape(legend)
    )
}
