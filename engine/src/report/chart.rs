//! Line charts, as SVG.

use plotters::coord::ranged1d::{AsRangedCoord, ValueFormatter};
use plotters::prelude::*;

use crate::base::error::{Error, Result};

const SIZE: (u32, u32) = (640, 400);
pub(super) const FONT: &str = "sans-serif";
const LEGEND_ROW: u32 = 20;
/// Okabe and Ito's palette, which colour-blind readers can tell apart.
pub(super) const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];

#[derive(Clone, Debug, Default)]
pub(crate) struct Series {
    /// Its name in the legend. A chart whose series have none has no legend.
    pub name: String,
    pub points: Vec<(f64, f64)>,
    /// The outline of an area to shade in its colour, if any.
    pub band: Vec<(f64, f64)>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct LineChart<'a> {
    pub title: &'a str,
    pub x_label: &'a str,
    pub y_label: &'a str,
    pub log_y: bool,
    pub series: Vec<Series>,
}

pub(super) type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

impl LineChart<'_> {
    /// The chart, without the points that its axes cannot show.
    pub fn into_svg(mut self) -> Result<String> {
        let least_y = if self.log_y { 1e-30 } else { -1e30 };
        for series in &mut self.series {
            for points in [&mut series.points, &mut series.band] {
                points.retain(|(x, y)| x.abs() < 1e30 && (least_y..1e30).contains(y));
            }
        }
        let mut svg = String::new();
        let drawn = if self.log_y {
            let (low, high) = self.extent(|point| point.1.log10(), 0.05);
            // Just over whole decades, so that there are always ticks to label.
            let decades = 10f64.powf(low.floor() - 0.01)..10f64.powf(high.ceil() + 0.01);
            self.draw(&mut svg, decades.log_scale(), 0.0)
        } else {
            let (low, high) = self.extent(|point| point.1, 0.05);
            self.draw(&mut svg, low..high, high - low)
        };
        drawn.map_err(|cause| Error::failure(format!("cannot draw {}: {cause}", self.title)))?;
        Ok(svg)
    }

    /// A range that is never empty, and holds every point with a `margin` to spare.
    fn extent(&self, coordinate: fn(&(f64, f64)) -> f64, margin: f64) -> (f64, f64) {
        let points = || self.series.iter().flat_map(|line| line.points.iter().chain(&line.band));
        let values = || points().map(coordinate);
        let low = values().reduce(f64::min).unwrap_or(0.0);
        let high = values().reduce(f64::max).unwrap_or(1.0);
        let is_flat = high - low <= 1e-5 * high.abs() + 1e-30;
        let spare = match is_flat {
            true if high.abs() < 1e-20 => 1.0,
            true => high.abs() / 2.0,
            false => (high - low) * margin,
        };
        (low - spare, high + spare)
    }

    fn draw<Y>(&self, svg: &mut String, y_axis: Y, y_span: f64) -> Drawn
    where
        Y: AsRangedCoord<Value = f64, CoordDescType: ValueFormatter<f64>>,
    {
        let legend = self.legend();
        let legend_height = legend.last().map_or(0, |(_, (_, y))| *y as u32 + LEGEND_ROW);
        let root =
            SVGBackend::with_string(svg, (SIZE.0, SIZE.1 + legend_height)).into_drawing_area();
        root.fill(&WHITE)?;
        let (plot, foot) = root.split_vertically(SIZE.1);
        let (left, right) = self.extent(|point| point.0, 0.0);
        let mut chart = ChartBuilder::on(&plot)
            .caption(self.title, (FONT, 21))
            .margin(10)
            .margin_right(28)
            .x_label_area_size(42)
            .y_label_area_size(70)
            .build_cartesian_2d(left..right, y_axis)?;
        (chart.configure_mesh())
            .x_labels(8)
            .y_labels(9)
            .x_desc(self.x_label)
            .y_desc(self.y_label)
            .x_label_formatter(&|&x| tick(x, right - left))
            .y_label_formatter(&|&y| tick(y, y_span))
            .label_style((FONT, 16))
            .light_line_style(TRANSPARENT)
            .bold_line_style(BLACK.mix(0.1))
            .draw()?;
        for (index, series) in self.series.iter().enumerate().filter(|x| !x.1.band.is_empty()) {
            chart.draw_series([Polygon::new(series.band.clone(), self.colour(index).mix(0.15))])?;
        }
        for (index, series) in self.series.iter().enumerate() {
            let colour = self.colour(index);
            let dot = if series.points.len() <= 40 { 3 } else { 0 };
            let line =
                LineSeries::new(series.points.iter().copied(), colour.filled().stroke_width(2));
            chart.draw_series(line.point_size(dot))?;
        }
        for (index, (x, y)) in legend {
            let style = self.colour(index).stroke_width(3);
            foot.draw(&PathElement::new([(x, y + 6), (x + 20, y + 6)], style))?;
            foot.draw(&Text::new(self.series[index].name.as_str(), (x + 26, y), (FONT, 16)))?;
        }
        root.present()
    }

    /// With more series than the palette has colours, they go round the rainbow in order.
    fn colour(&self, index: usize) -> RGBAColor {
        if self.series.len() <= COLOURS.len() {
            return COLOURS[index].to_rgba();
        }
        let lightness = if index.is_multiple_of(2) { 0.33 } else { 0.55 };
        HSLColor(0.9 * index as f64 / self.series.len() as f64, 0.8, lightness).to_rgba()
    }

    /// Where each named series' entry goes. Below the plot, it hides no line.
    fn legend(&self) -> Vec<(usize, (i32, i32))> {
        const LEFT: i32 = 80;
        let (mut x, mut y, mut entries) = (LEFT, 0, Vec::new());
        let is_listed = |series: &Series| !series.name.is_empty() && !series.points.is_empty();
        for (index, series) in self.series.iter().enumerate().filter(|x| is_listed(x.1)) {
            let width = 44 + 7 * console::measure_text_width(&series.name) as i32;
            if x > LEFT && x + width > SIZE.0 as i32 {
                (x, y) = (LEFT, y + LEGEND_ROW as i32);
            }
            entries.push((index, (x, y)));
            x += width;
        }
        entries
    }
}

/// A tick's value on an axis of this `span`, without rounding noise.
pub(super) fn tick(value: f64, span: f64) -> String {
    let value: f64 = format!("{value:.7e}").parse().unwrap_or(value);
    match value.abs() {
        size if size <= span * 1e-9 => "0".to_owned(),
        1e-4..1e7 => value.to_string(),
        _ => format!("{value:e}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The labels of the y axis. Those of the x axis are 10 or more.
    fn ticks(log_y: bool, low: f64, high: f64) -> Vec<String> {
        let series = vec![Series { points: vec![(10.0, low), (20.0, high)], ..Series::default() }];
        let svg = LineChart { log_y, series, ..LineChart::default() }.into_svg().unwrap();
        svg.lines()
            .filter(|line| line.parse().is_ok_and(|y: f64| y < 10.0))
            .map(str::to_owned)
            .collect()
    }

    #[test]
    fn ticks_are_round_and_reach_both_ends() {
        assert_eq!(ticks(false, -0.3, 0.2), ["-0.3", "-0.2", "-0.1", "0", "0.1", "0.2"]);
        assert_eq!(ticks(true, 0.002, 0.15), ["0.001", "0.01", "0.1", "1"]);
    }
}
