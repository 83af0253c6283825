//! Named points with intervals over a logarithmic axis of time, as SVG.

use plotters::prelude::*;

use super::chart::{COLOURS, Drawn, FONT, tick};
use crate::base::error::{Error, Result};

const SIZE: (u32, u32) = (760, 460);
/// The size of a name's letters, in pixels.
const LETTER: (i32, i32) = (7, 14);

pub(crate) struct Point<'a> {
    pub name: &'a str,
    pub seconds: f64,
    pub y: f64,
    pub low: f64,
    pub high: f64,
}

pub(crate) struct ScatterChart<'a> {
    pub title: &'a str,
    pub y_label: &'a str,
    /// Drawn as a level line.
    pub par: f64,
    pub points: Vec<Point<'a>>,
}

impl ScatterChart<'_> {
    pub fn into_svg(mut self) -> Result<String> {
        self.points.iter_mut().for_each(|point| point.seconds = point.seconds.max(1e-9));
        self.points.sort_by(|a, b| b.y.total_cmp(&a.y));
        let mut svg = String::new();
        let drawn = self.draw(&mut svg);
        drawn.map_err(|cause| Error::failure(format!("cannot draw {}: {cause}", self.title)))?;
        Ok(svg)
    }

    fn draw(&self, svg: &mut String) -> Drawn {
        let decades = || self.points.iter().map(|point| point.seconds.log10());
        let first = decades().reduce(f64::min).unwrap_or(-3.0).floor() - 0.01;
        let last = decades().reduce(f64::max).unwrap_or(-3.0).floor() + 1.01;
        let low = self.points.iter().map(|point| point.low).fold(self.par, f64::min);
        let high = self.points.iter().map(|point| point.high).fold(self.par, f64::max);
        let spare = (0.05 * (high - low)).max(1e-9);
        let (left, right) = (10f64.powf(first), 10f64.powf(last));

        let root = SVGBackend::with_string(svg, SIZE).into_drawing_area();
        root.fill(&WHITE)?;
        let mut chart = ChartBuilder::on(&root)
            .caption(self.title, (FONT, 21))
            .margin(10)
            .margin_right(100)
            .x_label_area_size(42)
            .y_label_area_size(70)
            .build_cartesian_2d((left..right).log_scale(), low - spare..high + spare)?;
        (chart.configure_mesh())
            .x_desc("mean time a move")
            .y_desc(self.y_label)
            .x_label_formatter(&|&seconds| duration(seconds))
            .y_label_formatter(&|&y| tick(y, high - low))
            .label_style((FONT, 16))
            .light_line_style(TRANSPARENT)
            .bold_line_style(BLACK.mix(0.1))
            .draw()?;
        let [blue, orange, ..] = COLOURS;
        chart.draw_series([PathElement::new([(left, self.par), (right, self.par)], orange)])?;
        let (x, y) = chart.backend_coord(&(right, self.par));
        root.draw(&Text::new("par", (x + 6, y - 6), (FONT, 16).into_font().color(&orange)))?;

        // The left end, the right end and the top of each name. A later one moves down to be clear.
        let mut names: Vec<(i32, i32, i32)> = Vec::new();
        for &Point { name, seconds, y, low, high } in &self.points {
            chart.draw_series([PathElement::new([(seconds, low), (seconds, high)], blue)])?;
            chart.draw_series([Circle::new((seconds, y), 4, blue.filled())])?;
            let name = console::truncate_str(name, 40, "...").into_owned();
            let width = LETTER.0 * console::measure_text_width(&name) as i32;
            let (x, y) = chart.backend_coord(&(seconds, y));
            let start = if x + 8 + width < SIZE.0 as i32 { x + 8 } else { x - 8 - width };
            let near = names.iter().filter(|other| other.0 < start + width && start < other.1);
            let top = near.map(|other| other.2 + LETTER.1).fold(y - 6, i32::max);
            names.push((start, start + width, top));
            root.draw(&Text::new(name, (start, top), (FONT, 16)))?;
        }
        root.present()
    }
}

fn duration(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (size, unit) =
        units.into_iter().find(|unit| seconds > 0.99 * unit.0).unwrap_or((1e-9, "ns"));
    format!("{} {unit}", tick(seconds / size, 0.0))
}
