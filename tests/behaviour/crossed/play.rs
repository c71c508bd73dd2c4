//! Plays a case, and keeps what could be seen after each call. Values have the sign of a cost.

use vmrp::Query;

use super::case::{Case, Edit, LENGTH, Options, Plant};
use crate::in_f32::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Call {
    Told { point: Point, was_asked: bool, has_failed: bool },
    Declared,
    PlantChanged,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seen {
    pub status: Status,
    pub query: Query<f32, N>,
    pub answer: Point,
    pub value: Option<f32>,
    pub std_error: Option<f32>,
    pub noise: f32,
    pub evaluations: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct Moment {
    pub call: Call,
    pub seen: Seen,
    pub options: Options,
    pub plant: Plant,
    pub has_limits: bool,
}

impl Moment {
    /// Whether `point` meets the limits, to within `slack`.
    pub fn allows(&self, point: &Point, slack: f32) -> bool {
        !self.has_limits || self.plant.limits(point).iter().all(|&limit| limit <= slack)
    }
}

struct Player<const R: usize, const L: usize> {
    optimizer: Reader<R, L>,
    /// What declares `R` and `L`, which cannot be done for any of them at once.
    declare: fn(Config<f32, N>) -> ReaderConfig<R, L>,
    options: Options,
    plant: Plant,
    sign: f32,
    seed: u64,
    chance: Chance,
    moments: Vec<Moment>,
}

pub fn play<const R: usize, const L: usize>(
    case: &Case,
    declare: fn(Config<f32, N>) -> ReaderConfig<R, L>,
) -> Vec<Moment> {
    let Case { seed, plant, options, .. } = *case;
    let sign = if case.maximize && R == 0 { -1.0 } else { 1.0 };
    let (optimizer, chance, moments) = (Reader::empty(), Chance::new(seed), Vec::new());
    let mut player = Player { optimizer, declare, options, plant, sign, seed, chance, moments };
    player.boot();
    player.record(Call::Declared);
    for turn in 0..LENGTH {
        for &(_, edit) in case.edits.iter().filter(|(at, _)| *at == turn) {
            player.edit(edit);
        }
        if case.power_loss.is_some_and(|period| turn % period == 0) {
            let bytes = save(&player.optimizer);
            player.boot();
            player.optimizer.restore(&bytes).unwrap();
        }
        if !player.optimizer.status().is_done() {
            player.experiment(None);
        }
    }
    player.moments
}

impl<const R: usize, const L: usize> Player<R, L> {
    fn config(&self) -> ReaderConfig<R, L> {
        let Options { knobs, policy, target, budget } = self.options;
        let config = config(&knobs.map(|knob| knob.param())).seed(self.seed).budget(budget);
        let config = target.map_or(config, |target| config.target(self.sign * target));
        (self.declare)(if self.sign < 0.0 { config.maximize() } else { config }).on_stall(policy)
    }

    fn boot(&mut self) {
        self.optimizer = Reader::new(self.config()).unwrap();
    }

    fn edit(&mut self, edit: Edit) {
        match edit {
            Edit::Reconfigure(options) => {
                self.options = options;
                self.optimizer.reconfigure(&self.config()).unwrap();
                self.record(Call::Declared);
            }
            Edit::CarryOver(options) => {
                let bytes = save(&self.optimizer);
                self.options = options;
                self.boot();
                self.optimizer.carry_over(&bytes).unwrap();
                self.record(Call::Declared);
            }
            Edit::TellAt(place) => {
                let [x, y, z] = [0, 1, 2].map(|i| {
                    let bounds = self.options.knobs[i].bounds;
                    bounds.map_or(place[i], |(lower, upper)| place[i].clamp(lower, upper))
                });
                self.experiment(Some([x, y, z, 1.0, 1.0]));
            }
            Edit::PlantChanged { centre } => {
                self.plant.centre = centre;
                self.optimizer.plant_changed();
                self.record(Call::PlantChanged);
            }
        }
    }

    fn experiment(&mut self, unasked: Option<Point>) {
        let (point, plant) = (unasked.unwrap_or(*self.optimizer.ask().point()), self.plant);
        let mut noisy = |reading: f32| reading + plant.noise * self.chance.normal();
        let mut cost = if R == 0 { self.sign * noisy(plant.total(&point)) } else { 0.0 };
        let (residuals, limits) =
            (plant.residuals(&point).map(&mut noisy), plant.limits(&point).map(noisy));
        if self.chance.strikes(plant.flakiness) || point[0] > plant.cliff {
            cost = f32::NAN;
        }
        let (cost, residuals, limits) = reply(cost, &residuals[..R.min(3)], &limits[..L.min(2)]);
        if unasked.is_some() {
            self.optimizer.tell_readings_at(&point, cost, &residuals, &limits).unwrap();
        } else {
            self.optimizer.tell_readings(cost, &residuals, &limits);
        }
        let has_failed = !(cost + squares(&residuals)).is_finite();
        self.record(Call::Told { point, was_asked: unasked.is_none(), has_failed });
    }

    fn record(&mut self, call: Call) {
        let Self { ref optimizer, options, plant, sign, .. } = *self;
        let solution = optimizer.solution();
        let seen = Seen {
            status: optimizer.status(),
            query: optimizer.ask(),
            answer: *solution.point(),
            value: solution.value().map(|value| sign * value),
            std_error: solution.std_error(),
            noise: optimizer.noise(),
            evaluations: optimizer.evaluations(),
        };
        self.moments.push(Moment { call, seen, options, plant, has_limits: L > 0 });
    }
}
