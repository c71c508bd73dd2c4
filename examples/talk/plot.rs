//! Draws two panels side by side: medians as lines, quartiles as bands, and bounds dashed.

use std::error::Error;
use std::ops::Range;
use std::path::Path;

use plotters::coord::Shift;
use plotters::prelude::*;

use crate::contender::Contender;
use crate::spread::Spread;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), Box<dyn Error>>;

const PANEL_SIZE: (u32, u32) = (480, 330);
const LEGEND_HEIGHT: u32 = 30;
const FONT: (&str, u32) = ("sans-serif", 16);

pub type Figure = [Panel; 2];

pub struct Panel {
    pub title: &'static str,
    pub x: Axis,
    pub y: Axis,
    pub curves: Vec<Curve>,
    pub bounds: Vec<Bound>,
}

pub struct Curve {
    pub contender: Contender,
    pub points: Vec<(f64, Spread)>,
}

/// y = first·factorˣ, on a linear x and a logarithmic y.
pub struct Bound {
    pub contender: Contender,
    pub first: f64,
    pub factor: f64,
}

/// A logarithmic axis is drawn as a linear one over exponents, so that all charts have one type.
pub struct Axis {
    label: &'static str,
    range: Range<f64>,
    is_log: bool,
}

impl Axis {
    pub fn linear(label: &'static str, range: Range<f64>) -> Self {
        Self { label, range, is_log: false }
    }

    pub fn log(label: &'static str, range: Range<f64>) -> Self {
        Self { label, range: range.start.log10()..range.end.log10(), is_log: true }
    }

    fn place(&self, value: f64) -> f64 {
        (if self.is_log { value.log10() } else { value }).clamp(self.range.start, self.range.end)
    }

    /// Few enough to fall on whole powers of ten.
    fn ticks(&self) -> usize {
        if self.is_log { (self.range.end - self.range.start) as usize + 1 } else { 5 }
    }

    fn tick_label(&self, place: f64) -> String {
        if self.is_log { format!("1e{}", place.round() as i32) } else { format!("{place:.0}") }
    }
}

pub fn write(path: &Path, figure: &Figure) -> Drawn {
    let (width, height) = PANEL_SIZE;
    let root = SVGBackend::new(path, (2 * width, height + LEGEND_HEIGHT)).into_drawing_area();
    root.fill(&WHITE)?;
    let (panels, legend) = root.split_vertically(height);
    for (area, panel) in panels.split_evenly((1, 2)).iter().zip(figure) {
        draw_panel(area, panel)?;
    }
    draw_legend(&legend, &figure[0])?;
    Ok(root.present()?)
}

fn draw_panel(area: &Area, Panel { title, x, y, curves, bounds }: &Panel) -> Drawn {
    let mut chart = ChartBuilder::on(area)
        .caption(title, (FONT.0, 19))
        .margin(10)
        .margin_right(24)
        .x_label_area_size(42)
        .y_label_area_size(58)
        .build_cartesian_2d(x.range.clone(), y.range.clone())?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.08))
        .label_style(FONT)
        .x_labels(x.ticks())
        .y_labels(y.ticks())
        .x_label_formatter(&|&place| x.tick_label(place))
        .y_label_formatter(&|&place| y.tick_label(place))
        .x_desc(x.label)
        .y_desc(y.label)
        .draw()?;

    for Curve { contender, points } in curves {
        let on_chart = |quartile: fn(&Spread) -> f64| {
            let line = points.iter().map(|(at, spread)| (x.place(*at), y.place(quartile(spread))));
            let mut line: Vec<_> = line.collect();
            // It ends where it reaches the bottom.
            line.truncate(line.partition_point(|&(_, height)| height > y.range.start) + 1);
            line
        };
        let mut band = on_chart(|spread| spread.lower);
        band.extend(on_chart(|spread| spread.upper).into_iter().rev());
        chart.draw_series([Polygon::new(band, contender.color().mix(0.2))])?;
        let stroke = contender.color().stroke_width(2);
        chart.draw_series(LineSeries::new(on_chart(|spread| spread.median), stroke))?;
    }
    for Bound { contender, first, factor } in bounds {
        let (height, slope) = (first.log10(), factor.log10());
        let end = x.range.end.min((y.range.start - height) / slope);
        let line = [(0.0, height), (end, height + slope * end)];
        chart.draw_series(DashedLineSeries::new(line, 6, 4, contender.color().into()))?;
    }
    Ok(())
}

fn draw_legend(area: &Area, panel: &Panel) -> Drawn {
    let font = TextStyle::from(FONT);
    let mut left = 60;
    for Curve { contender, .. } in &panel.curves {
        let key = [(left, 12), (left + 22, 12)];
        area.draw(&PathElement::new(key, contender.color().stroke_width(3)))?;
        area.draw_text(contender.name(), &font, (left + 28, 7))?;
        left += 44 + area.estimate_text_size(contender.name(), &font)?.0 as i32;
    }
    if !panel.bounds.is_empty() {
        area.draw_text("dashed: bound", &font, (left, 7))?;
    }
    Ok(())
}
