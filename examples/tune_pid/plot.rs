//! Draws both step responses, and the cost of every trial.

use std::error::Error;
use std::fs;
use std::path::Path;

use plotters::coord::Shift;
use plotters::prelude::*;

use crate::motor::LOAD_TICK;
use crate::response::{MS_PER_TICK, Response};

type Panel<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), Box<dyn Error>>;

const PANEL_SIZE: (u32, u32) = (480, 340);
const FONT: (&str, u32) = ("sans-serif", 15);
const BEFORE: RGBColor = RGBColor(230, 140, 0);
const AFTER: RGBColor = RGBColor(0, 114, 178);
const TRIAL: RGBColor = RGBColor(150, 150, 150);
const TRIPPED: RGBColor = RGBColor(200, 30, 30);

pub fn write(path: &Path, before: &Response, after: &Response, costs: &[f32]) -> Drawn {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let (width, height) = PANEL_SIZE;
    let root = SVGBackend::new(path, (2 * width, height)).into_drawing_area();
    root.fill(&WHITE)?;
    let (left, right) = root.split_horizontally(width);
    draw_responses(&left, before, after)?;
    draw_costs(&right, costs)?;
    Ok(root.present()?)
}

fn draw_responses(panel: &Panel, before: &Response, after: &Response) -> Drawn {
    let ms = |tick| tick as f32 * MS_PER_TICK;
    let title = format!("A step of 1 rad, and a load at {:.0} ms", ms(LOAD_TICK));
    let mut chart =
        frame(panel, &title).build_cartesian_2d(0.0..ms(after.angles.len()), 0.0..1.4_f32)?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .label_style(FONT)
        .x_labels(7)
        .x_label_formatter(&|ms| format!("{ms:.0}"))
        .x_desc("time (ms)")
        .y_desc("angle (rad)")
        .draw()?;
    for (name, response, color) in [("before", before, BEFORE), ("after", after, AFTER)] {
        let points = response.angles.iter().enumerate().map(|(tick, &angle)| (ms(tick), angle));
        chart
            .draw_series(LineSeries::new(points, color.stroke_width(2)))?
            .label(name)
            .legend(move |at| line_key(at, color));
    }
    draw_legend(&mut chart, SeriesLabelPosition::LowerRight)
}

fn draw_costs(panel: &Panel, costs: &[f32]) -> Drawn {
    let top = 1.1 * costs.iter().copied().fold(0.0, f32::max);
    let mut chart = frame(panel, "The cost of each trial")
        .build_cartesian_2d(0.0..costs.len() as f32, 0.0..top)?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .label_style(FONT)
        .x_labels(6)
        .x_label_formatter(&|trial| format!("{trial:.0}"))
        .y_label_formatter(&|cost| format!("{cost:.0}"))
        .x_desc("evaluations")
        .y_desc("cost")
        .draw()?;

    let trials = || costs.iter().zip(1..).map(|(&cost, trial)| (trial as f32, cost));
    let dot = |at| Circle::new(at, 2, TRIAL.filled());
    chart.draw_series(trials().filter(|(_, cost)| cost.is_finite()).map(dot))?;
    let tripped = trials().filter(|(_, cost)| cost.is_nan());
    chart
        .draw_series(tripped.map(|(trial, _)| Cross::new((trial, top), 3, TRIPPED)))?
        .label("drive tripped")
        .legend(|(x, y)| Cross::new((x + 10, y), 3, TRIPPED));
    let best = trials().scan(top, |best, (trial, cost)| {
        *best = best.min(cost);
        Some((trial, *best))
    });
    chart
        .draw_series(LineSeries::new(best, AFTER.stroke_width(2)))?
        .label("best so far")
        .legend(|at| line_key(at, AFTER));
    draw_legend(&mut chart, SeriesLabelPosition::MiddleRight)
}

fn frame<'a, 'b>(panel: &'a Panel<'b>, title: &str) -> ChartBuilder<'a, 'static, SVGBackend<'b>> {
    let mut builder = ChartBuilder::on(panel);
    builder.caption(title, (FONT.0, 18)).margin(16).x_label_area_size(40).y_label_area_size(50);
    builder
}

fn draw_legend<'a, 'b: 'a>(
    chart: &mut ChartContext<'a, SVGBackend<'b>, impl CoordTranslate>,
    position: SeriesLabelPosition,
) -> Drawn {
    let mut legend = chart.configure_series_labels();
    Ok(legend.position(position).label_font(FONT).background_style(WHITE).draw()?)
}

fn line_key((x, y): (i32, i32), color: RGBColor) -> PathElement<(i32, i32)> {
    PathElement::new([(x, y), (x + 20, y)], color.stroke_width(2))
}
