//! Draws the responses before and after, and what every experiment measured, with the limits.

use std::error::Error;
use std::fs;
use std::ops::Range;
use std::path::Path;

use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf32;
use plotters::prelude::*;

use crate::experiment::Experiment;
use crate::job::{MAX_AMPS, MAX_OVERSHOOT_PERCENT};
use crate::motor::{Figures, LOAD_TICK, MS_PER_TICK};
use crate::response::Response;

type Panel<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf32, RangedCoordf32>>;
type Drawn<T = ()> = Result<T, Box<dyn Error>>;

const SIZE: (u32, u32) = (960, 620);
const FONT: (&str, u32) = ("sans-serif", 15);
const BEFORE: RGBColor = RGBColor(230, 140, 0);
const AFTER: RGBColor = RGBColor(0, 114, 178);
const WITHIN: RGBColor = RGBColor(130, 130, 130);
const LIMIT: RGBColor = RGBColor(200, 30, 30);

/// What one panel shows.
struct Quantity<Read> {
    label: &'static str,
    range: Range<f32>,
    limit: Option<f32>,
    read: Read,
}

type Trace = Quantity<fn(&Response) -> &[f32]>;
type Figure = Quantity<fn(&Figures) -> f32>;

const TRACES: [Trace; 2] = [
    Trace {
        label: "angle (rad)",
        range: 0.0..1.1,
        limit: Some(1.0 + MAX_OVERSHOOT_PERCENT / 100.0),
        read: |response| &response.angles,
    },
    Trace {
        label: "current (A)",
        range: -1.5..2.5,
        limit: Some(MAX_AMPS),
        read: |response| &response.currents,
    },
];

const FIGURES: [Figure; 3] = [
    Figure { label: "lag (ms)", range: 30.0..100.0, limit: None, read: |figures| figures.lag_ms },
    Figure {
        label: "overshoot (%)",
        range: -2.0..6.0,
        limit: Some(MAX_OVERSHOOT_PERCENT),
        read: |figures| figures.overshoot_percent,
    },
    Figure {
        label: "peak current (A)",
        range: 1.0..2.5,
        limit: Some(MAX_AMPS),
        read: |figures| figures.peak_amps,
    },
];

pub fn write(path: &Path, before: &Response, after: &Response, trials: &[Experiment]) -> Drawn {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let root = SVGBackend::new(path, SIZE).into_drawing_area();
    root.fill(&WHITE)?;
    let (left, right) = root.margin(10, 0, 0, 0).split_horizontally(SIZE.0 / 2);
    let title_font = (FONT.0, 18);

    let load_ms = LOAD_TICK as f32 * MS_PER_TICK;
    let left = left.titled(&format!("A step of 1 rad, and a load at {load_ms} ms"), title_font)?;
    for (panel, trace) in left.split_evenly((TRACES.len(), 1)).iter().zip(&TRACES) {
        draw_responses(panel, trace, before, after)?;
    }
    let right =
        right.titled("What each experiment measured (hollow: off the scale)", title_font)?;
    for (panel, figure) in right.split_evenly((FIGURES.len(), 1)).iter().zip(&FIGURES) {
        draw_experiments(panel, figure, trials)?;
    }
    Ok(root.present()?)
}

fn draw_responses(panel: &Panel, trace: &Trace, before: &Response, after: &Response) -> Drawn {
    let ms = |tick| tick as f32 * MS_PER_TICK;
    let mut chart = axes(panel, trace, "time (ms)", ms(before.angles.len()))?;
    for (name, response, color) in [("before", before, BEFORE), ("after", after, AFTER)] {
        let points = (trace.read)(response).iter().enumerate().map(|(tick, &y)| (ms(tick), y));
        chart
            .draw_series(LineSeries::new(points, color.stroke_width(2)))?
            .label(name)
            .legend(move |at| line_key(at, color));
    }
    draw_legend(&mut chart, SeriesLabelPosition::LowerRight)
}

fn draw_experiments(panel: &Panel, figure: &Figure, experiments: &[Experiment]) -> Drawn {
    let mut chart = axes(panel, figure, "experiment", experiments.len() as f32 + 1.0)?;
    let Range { start: floor, end: ceiling } = figure.range;
    for (name, broke, color) in [("within both", false, WITHIN), ("broke a limit", true, LIMIT)] {
        let marks = (1..)
            .zip(experiments)
            .filter(|(_, experiment)| !experiment.tripped() && experiment.broke_a_limit() == broke)
            .map(|(number, experiment)| {
                let y = (figure.read)(&experiment.measured);
                let style = if figure.range.contains(&y) { color.filled() } else { color.into() };
                Circle::new((number as f32, y.clamp(floor, ceiling)), 2, style)
            });
        chart
            .draw_series(marks)?
            .label(name)
            .legend(move |(x, y)| Circle::new((x + 10, y), 2, color.filled()));
    }
    // A trial that tripped has no figures, so one panel is enough for it, as for the legend.
    if figure.limit.is_some() {
        return Ok(());
    }
    if experiments.iter().any(Experiment::tripped) {
        let tripped = (1..).zip(experiments).filter(|(_, experiment)| experiment.tripped());
        chart
            .draw_series(tripped.map(|(number, _)| Cross::new((number as f32, ceiling), 3, BLACK)))?
            .label("drive tripped")
            .legend(|(x, y)| Cross::new((x + 10, y), 3, BLACK));
    }
    draw_legend(&mut chart, SeriesLabelPosition::UpperRight)
}

/// An empty chart, with the quantity's limit as a line.
fn axes<'a, 'b, Read>(
    panel: &'a Panel<'b>,
    quantity: &Quantity<Read>,
    x_label: &str,
    x_end: f32,
) -> Drawn<Chart<'a, 'b>> {
    let mut chart = ChartBuilder::on(panel)
        .margin(10)
        .margin_right(20)
        .x_label_area_size(40)
        .y_label_area_size(55)
        .build_cartesian_2d(0.0..x_end, quantity.range.clone())?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .label_style(FONT)
        .x_labels(8)
        .y_labels(6)
        .x_label_formatter(&|x| format!("{x:.0}"))
        .x_desc(x_label)
        .y_desc(quantity.label)
        .draw()?;
    if let Some(limit) = quantity.limit {
        chart
            .draw_series(LineSeries::new([(0.0, limit), (x_end, limit)], LIMIT))?
            .label("limit")
            .legend(|at| line_key(at, LIMIT));
    }
    Ok(chart)
}

fn draw_legend<'a, 'b: 'a>(chart: &mut Chart<'a, 'b>, position: SeriesLabelPosition) -> Drawn {
    let mut legend = chart.configure_series_labels();
    Ok(legend.position(position).label_font(FONT).background_style(WHITE).draw()?)
}

fn line_key((x, y): (i32, i32), color: RGBColor) -> PathElement<(i32, i32)> {
    PathElement::new([(x, y), (x + 20, y)], color.stroke_width(2))
}
