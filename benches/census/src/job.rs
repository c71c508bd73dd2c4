//! A random but realistic job from a seed, and the truth about it.
//!
//! Each parameter has a coordinate u whose range is 0 to 1. The true cost is 1 at the start, and 0 at
//! the free optimum (for a fit, near it). The sensor scales, shifts and spoils it.

use std::array::from_fn;

use kit::dice::Dice;
use kit::problems::dot;

use crate::kind::Kind;

pub const N: usize = 12;
pub const R: usize = 16;
pub const L: usize = 2;
pub type Point = [f64; N];

const SIZES: [usize; 20] = [1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 5, 5, 6, 6, 8, 10, 12];
const SHAPES: [&str; 10] =
    ["bowl", "bowl", "valley", "banana", "kink", "saturating", "plateau", "peak", "fit", "fit"];
const SENSORS: [&str; 12] = [
    "exact",
    "exact",
    "exact",
    "noise",
    "noise",
    "noise",
    "relative",
    "quantised",
    "dithered",
    "lag",
    "drift",
    "spikes",
];
/// Each with the share of the jobs that have it, if they can.
const OPTIONS: [(&str, f64); 15] = [
    ("f32", 0.4),
    ("unbounded", 0.2),
    ("on bound", 0.25),
    ("log", 0.25),
    ("grid", 0.2),
    ("cap", 0.12),
    ("idle", 0.1),
    ("flaky", 0.1),
    ("cliff", 0.1),
    ("target", 0.2),
    ("budget", 0.3),
    ("residuals", 0.85),
    ("limits", 0.22),
    ("tolerance", 0.15),
    ("benches", 0.12),
];

/// A parameter in the user's units. `cell` and `cap` are 0 if it has none.
#[derive(Clone, Copy, Debug, Default)]
pub struct Axis {
    pub low: f64,
    pub high: f64,
    pub is_bounded: bool,
    pub is_log: bool,
    pub cell: f64,
    pub cap: f64,
}

impl Axis {
    pub fn value(&self, u: f64) -> f64 {
        let Self { low, high, cell, .. } = *self;
        let x = if self.is_log { low * (high / low).powf(u) } else { low + u * (high - low) };
        if cell > 0.0 { (x / cell).round() * cell } else { x }
    }
    pub fn coordinate(&self, x: f64) -> f64 {
        let Self { low, high, .. } = *self;
        if self.is_log { (x / low).ln() / (high / low).ln() } else { (x - low) / (high - low) }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Job {
    pub seed: u64,
    pub n: usize,
    /// The features, which are also the rows of the table.
    pub tags: Vec<&'static str>,
    pub kind: Kind,
    pub shape: &'static str,
    sensor: &'static str,
    pub axes: [Axis; N],
    pub start: Point,
    pub centre: Point,
    rows: [Point; R],
    misfit: [f64; R],
    /// How far out the start is, on a saturating cost or a peak.
    width: f64,
    size: f64,
    norm: f64,
    /// Each is the normal, the offset and the bend of a convex limit. Beyond the `cliff`, experiments fail.
    limits: Vec<(Point, f64, f64)>,
    cliff: Option<(Point, f64)>,
    pub scale: f64,
    pub offset: f64,
    pub noise: f64,
    pub share: f64,
    pub quantum: f64,
    pub lag: f64,
    pub drift: f64,
    pub spikes: f64,
    pub flaky: f64,
    pub budget: Option<u64>,
    /// Above the best that can be had.
    pub target: Option<f64>,
    pub tolerance: f64,
    pub benches: usize,
    /// What each bench adds to the cost, if they are unequal.
    pub bench_offsets: Vec<f64>,
    /// How far a tracked optimum is from where it ends, at first.
    pub displacement: Point,
}

impl Job {
    /// A job that `is_plain` has only what `Lean` takes. Otherwise both methods get the same jobs.
    pub fn new(seed: u64, kind: Kind, is_plain: bool) -> Self {
        let dice = &mut Dice::of_job(seed);
        let mut job = Self { seed, size: 1.0, norm: 1.0, ..Self::default() };
        job.draw_features(is_plain || kind == Kind::Games, dice);
        job.draw_axes(dice);
        job.draw_cost(dice);
        let sensor_dice = &mut job.draw_borders(dice);
        job.draw_sensor(sensor_dice);
        job.draw_aims(sensor_dice);
        job.kind = kind;
        kind.vary(&mut job, sensor_dice);
        job
    }

    fn draw_features(&mut self, is_plain: bool, dice: &mut Dice) {
        let (n, shape) = (dice.pick(&SIZES), dice.pick(&SHAPES));
        let shape = if dice.chance(0.02) { "dead" } else { shape };
        let sensor = dice.pick(&SENSORS);
        let mut tags = vec![
            ["n 1", "n 2-3", "n 4-6", "n 8-12"][[2, 4, 7].partition_point(|&k| k <= n)],
            shape,
            sensor,
        ];
        for (tag, share) in OPTIONS {
            let is_barred = match tag {
                "on bound" => tags.contains(&"unbounded"),
                "idle" => n == 1,
                "residuals" => is_plain || shape != "fit",
                "limits" => is_plain || shape == "dead",
                "tolerance" => is_plain,
                "benches" => is_plain || tags.contains(&"cap") || sensor == "lag",
                _ => false,
            };
            if dice.chance(share) && !is_barred {
                tags.push(tag)
            }
        }
        (self.n, self.shape, self.sensor, self.tags) = (n, shape, sensor, tags);
    }

    fn draw_axes(&mut self, dice: &mut Dice) {
        let n = self.n;
        for i in 0..n {
            let (range, mut some) = (dice.decades(0.01, 1000.0), [0; 4].map(|_| dice.chance(0.5)));
            some[3] |= i == 0;
            let (is_log, cells) = (
                self.has("log") && (i == n - 1 || some[0]),
                dice.pick(&[20.0, 64.0, 256.0, 4096.0]),
            );
            let (low, ratio) = (range * dice.pick(&[0.0, 0.0, -0.5, 1.0]), dice.decades(30.0, 1e4));
            let (low, high) = if is_log { (range, range * ratio) } else { (low, low + range) };
            let cell = if self.has("grid") && !is_log && (i == 0 || some[1]) {
                range / cells
            } else {
                0.0
            };
            let cap = (high - low)
                * dice.within(0.06, 0.3)
                * f64::from(self.has("cap") && (i == 0 || some[2]));
            let axis = Axis { low, high, is_bounded: !self.has("unbounded"), is_log, cell, cap };
            (self.axes[i], self.start[i]) =
                (axis, axis.coordinate(axis.value(dice.within(0.1, 0.9))));
            let (inside, outside) =
                (dice.within(0.15, 0.85), 0.5 + dice.pick(&[-1.0, 1.0]) * dice.within(0.52, 0.7));
            self.centre[i] = if self.has("on bound") && some[3] { outside } else { inside };
        }
    }

    /// The parameters that have an effect.
    fn live(&self) -> usize {
        self.n - usize::from(self.has("idle"))
    }

    /// A unit vector at right angles to the `others`.
    fn direction(&self, dice: &mut Dice, others: &[Point]) -> Point {
        let live = self.live();
        let mut v: Point = from_fn(|i| if i < live { dice.normal() } else { 0.0 });
        others.iter().for_each(|other| v = from_fn(|i| v[i] - dot(&v, other) * other[i]));
        v.map(|entry| entry / dot(&v, &v).sqrt())
    }

    fn draw_cost(&mut self, dice: &mut Dice) {
        let (shape, live) = (self.shape, self.live());
        for j in 0..if shape == "fit" { self.term_count() } else { live } {
            self.rows[j] = self.direction(dice, &self.rows[..if shape == "fit" { 0 } else { j }]);
            self.misfit[j] =
                if shape == "fit" { 0.02 * dice.normal() * (self.seed % 2) as f64 } else { 0.0 };
        }
        // The Hessian's condition is up to the square of this.
        let spread =
            if shape == "valley" { dice.decades(10.0, 100.0) } else { dice.decades(1.5, 8.0) };
        for j in 0..live {
            self.rows[j] = self.rows[j]
                .map(|entry| entry * spread.powf(-(j as f64) / (live.max(2) - 1) as f64));
        }
        let way: Point = from_fn(|i| self.start[i] - self.centre[i]);
        self.size =
            self.rows.iter().map(|row| dot(row, &way).powi(2)).sum::<f64>().sqrt().max(0.05);
        self.width = dice.within(1.0, 2.5);
        self.norm = if shape == "dead" { 1.0 } else { self.cost(&self.start).max(0.05) };
    }

    /// Draws the cliff and the limits. Returns the sensor's dice, which do not depend on the limits.
    fn draw_borders(&mut self, dice: &mut Dice) -> Dice {
        // One point between the start and the optimum meets every limit, with room.
        let inner: Point = from_fn(|i| (self.centre[i].clamp(0.0, 1.0) + self.start[i]) / 2.0);
        let (cliff, gap) = (self.direction(dice, &[]), dice.within(0.03, 0.3));
        self.cliff = self
            .has("cliff")
            .then(|| (cliff, dot(&cliff, &self.start).max(dot(&cliff, &inner)) + gap));
        let sensor_seed = dice.within(0.0, 1e15) as u64;
        for _ in 0..if self.has("limits") { dice.pick(&[1, L]) } else { 0 } {
            self.limits.push((self.direction(dice, &[]), 0.0, dice.pick(&[0.0, 0.5, 2.0])));
            let last = self.limits.len() - 1;
            self.limits[last].1 = self.limits(&inner)[last] + dice.within(0.05, 0.2);
        }
        Dice::new(sensor_seed)
    }

    fn draw_sensor(&mut self, dice: &mut Dice) {
        (self.scale, self.offset) =
            (dice.decades(1e-3, 1e4), dice.pick(&[0.0, 0.0, 0.1, 1.0, 10.0, -1.0]));
        let (noise, is_clean) = (dice.decades(1e-3, 0.1), dice.chance(0.4));
        match self.sensor {
            "noise" => self.noise = noise,
            "relative" => (self.noise, self.share) = (1e-4, dice.decades(0.01, 0.1)),
            "quantised" => self.quantum = dice.decades(1e-4, 0.03),
            "dithered" => {
                (self.noise, self.quantum) = (noise / 3.0, noise / 3.0 * dice.within(0.5, 4.0))
            }
            "lag" => {
                (self.noise, self.lag) =
                    (noise / 3.0 * f64::from(!is_clean), dice.within(0.05, 0.4))
            }
            "drift" => {
                (self.noise, self.drift) =
                    (noise / 3.0, dice.pick(&[-1.0, 1.0]) * dice.decades(0.02, 0.3))
            }
            "spikes" => {
                (self.noise, self.spikes) =
                    (noise / 3.0 * f64::from(!is_clean), dice.within(0.005, 0.04))
            }
            _ => {}
        }
        self.flaky = dice.within(0.02, 0.2) * f64::from(self.has("flaky"));
    }

    fn draw_aims(&mut self, dice: &mut Dice) {
        self.budget =
            Some(dice.decades(20.0, 200.0) as u64 * self.n as u64).filter(|_| self.has("budget"));
        self.target = Some(dice.pick(&[1.0, 1.0, 1.0, -1.0]) * dice.decades(1e-3, 0.2))
            .filter(|_| self.has("target"));
        self.tolerance = dice.decades(1e-3, 0.03) * f64::from(self.has("tolerance"));
        self.benches = if self.has("benches") { dice.pick(&[2, 4, 8]) } else { 1 };
    }

    pub fn has(&self, tag: &str) -> bool {
        self.tags.contains(&tag)
    }

    /// That of the optimizer's float.
    pub fn epsilon(&self) -> f64 {
        if self.has("f32") { f32::EPSILON.into() } else { f64::EPSILON }
    }

    pub fn residuals(&self, u: &Point) -> [f64; R] {
        let way: Point = from_fn(|i| (u[i] - self.centre[i]) / self.size);
        let z: [f64; R] = from_fn(|j| dot(&self.rows[j], &way));
        from_fn(|j| match self.shape {
            "fit" => z[j] + 0.4 * ((1.0 + z[j] * z[j]).sqrt() - 1.0) + self.misfit[j],
            "banana" if j + 1 < self.n => z[j] + 8.0 * z[j + 1] * z[j + 1],
            _ => z[j],
        } / self.norm.sqrt())
    }

    pub fn cost(&self, u: &Point) -> f64 {
        let z = self.residuals(u).map(|z| z * self.norm.sqrt());
        let (square, width) = (z.iter().map(|z| z * z).sum::<f64>(), self.width.powi(2));
        let cost = match self.shape {
            "kink" if self.seed.is_multiple_of(2) => z.iter().map(|z| z.abs()).sum(),
            "kink" => z.iter().fold(0.0, |most, z| z.abs().max(most)),
            "saturating" => 1.0 - 1.0 / (1.0 + 4.0 * width * square),
            "plateau" => square.min(self.width),
            "peak" => 1.0 - (-width * square).exp(),
            "dead" => 1.0,
            _ => square,
        };
        self.kind.mean_reading(cost / self.norm)
    }

    pub fn limits(&self, u: &Point) -> [f64; L] {
        let live = self.live();
        let square = || (0..live).map(|i| (u[i] - 0.5).powi(2)).sum::<f64>() / live as f64;
        from_fn(|k| {
            self.limits
                .get(k)
                .map_or(-1.0, |(normal, offset, bend)| dot(normal, u) + bend * square() - offset)
        })
    }

    /// The terms of a fit.
    pub fn term_count(&self) -> usize {
        R.min(2 * self.n + 2)
    }

    pub fn limit_count(&self) -> usize {
        self.limits.len()
    }

    pub fn fails(&self, u: &Point) -> bool {
        self.cliff.is_some_and(|(normal, offset)| dot(&normal, u) > offset)
    }

    /// The deviation of one reading of the total, on any bench.
    pub fn sigma(&self, u: &Point) -> f64 {
        let squares: f64 = self.bench_offsets.iter().map(|offset| offset * offset).sum();
        self.sigma_of_a_bench(u).hypot((squares / self.benches as f64).sqrt())
    }

    pub fn sigma_of_a_bench(&self, u: &Point) -> f64 {
        let noise = self.noise + self.share * self.cost(u);
        let (of_each, count) = (self.residual_noise(u), self.term_count() as f64);
        if self.has("residuals") {
            of_each * (4.0 * self.cost(u) + 2.0 * count * of_each * of_each).sqrt()
        } else {
            noise
        }
    }

    pub fn residual_noise(&self, u: &Point) -> f64 {
        (self.noise + self.share * self.cost(u).sqrt()) / 2.0
    }
}
