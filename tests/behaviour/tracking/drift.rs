//! Tracking stays put while nothing moves, and follows drift and jumps.

use super::support::*;

with_every_method!(tracking_follows_a_jump_with_any_method);

const STEP: Real = 0.5;
/// None, and 1% of the cost of being one step off along the flattest axis.
const DEVIATIONS: [Real; 2] = [0.0, 0.01 * STEP * STEP];

/// A rotated 4-D quadratic of condition 10, whose optimum can be moved along a random heading.
struct Plant {
    run: Run<4>,
    shape: Ellipsoid<4>,
    optimum: [Real; 4],
    heading: [Real; 4],
    deviation: Real,
    chance: Chance,
}

impl Plant {
    fn new(seed: u64, deviation: Real) -> Self {
        let mut chance = Chance::new(seed);
        Self {
            run: Run::new(stepping(STEP, [0.0; 4]).on_stall(Stall::Track), seed),
            shape: Ellipsoid::new(10.0, &mut chance),
            optimum: [1.0; 4],
            heading: chance.unit_vector(),
            deviation,
            chance,
        }
    }

    fn shift(&mut self, steps: Real) {
        self.optimum = std::array::from_fn(|i| self.optimum[i] + steps * STEP * self.heading[i]);
    }

    /// Drifts `speed` steps for each evaluation; returns the solution's worst error, in steps.
    fn operate(&mut self, evaluations: u64, speed: Real) -> Real {
        let mut worst: Real = 0.0;
        for _ in 0..evaluations {
            self.shift(speed);
            let noise = self.deviation * self.chance.normal();
            self.run.advance(1, |point| self.shape.cost_around(&self.optimum, point) + noise);
            worst = worst.max(distance(&self.run.point(), &self.optimum) / STEP);
        }
        self.run.assert_status(Status::Running);
        worst
    }
}

const DRIFT: Real = 1.0 / 200.0;
/// The worst in thousands of evaluations, in steps.
const LAG: Real = 1.0;
/// The same, over runs in which a look may hold the search back.
const WORST_LAG: Real = 4.0;

/// Over `length` evaluations of drift, after a `lead` at that speed or another.
#[track_caller]
fn assert_follows((lead, speed): (u64, Real), length: u64) {
    for deviation in DEVIATIONS {
        assert_mostly(&format!("worst lag in steps, noise {deviation}"), WORST_LAG, |seed| {
            let mut plant = Plant::new(seed, deviation);
            plant.operate(lead, speed);
            plant.operate(length, DRIFT)
        });
    }
}

#[test]
fn follows_a_steady_drift() {
    assert_follows((200, DRIFT), 2000);
}

#[test]
fn follows_a_drift_that_begins_after_a_rest() {
    assert_follows((1500, 0.0), 1000);
}

#[test]
fn is_back_within_300_evaluations_of_a_jump() {
    for (deviation, speed) in
        DEVIATIONS.into_iter().flat_map(|noise| [(noise, 0.0), (noise, DRIFT)])
    {
        let what = format!("worst error in steps after a jump, drift {speed}, noise {deviation}");
        assert_mostly(&what, LAG, |seed| {
            let mut plant = Plant::new(seed, deviation);
            plant.operate(1000 + seed, speed);
            plant.shift(5.0);
            plant.operate(299, speed);
            plant.operate(200, speed)
        });
    }
}

#[test]
fn probes_stay_small_while_nothing_moves() {
    // Without noise most probes are thousandths of a step, but a line may reach ten times further.
    for (deviation, limit) in DEVIATIONS.into_iter().zip([0.1, 2.0]) {
        assert_mostly(
            &format!("longest probe in steps at rest, noise {deviation}"),
            limit,
            |seed| {
                let mut plant = Plant::new(seed, deviation);
                plant.operate(2000, 0.0);
                let lengths = plant.run.asked[1000..].iter().map(|x| distance(x, &plant.optimum));
                lengths.fold(0.0, Real::max) / STEP
            },
        );
    }
}

fn tracking_follows_a_jump_with_any_method<M: Method>() {
    for seed in seeds(20) {
        let mut run = Run::new(starting([0.0; 2]).on_stall(Stall::Track).method::<M>(), seed);
        // The least cost rises, so the old best sample is never beaten; then it falls.
        for (optimum, least) in [([1.0, 1.0], 0.0), ([3.0, -0.5], 2.0), ([1.0, 1.0], -20.0)] {
            run.advance(1000, |point| least + bowl_at(optimum)(point));
            run.assert_within(0.05, optimum);
            assert!((run.value() - least).abs() < 0.01, "{run}");
        }
    }
}

#[test]
fn tracking_outlasts_an_outage_or_a_dead_sensor() {
    for (seed, reading) in seeds(20).flat_map(|seed| [(seed, Real::NAN), (seed, 7.0)]) {
        let mut run = Run::new(starting([0.0; 2]).on_stall(Stall::Track), seed);
        run.advance(300, bowl_at([1.0; 2]));
        run.advance(2000, |_| reading);
        run.advance(500, bowl_at([2.0; 2]));
        run.assert_within(0.05, [2.0; 2]);
    }
}

#[test]
fn tracking_leaves_a_bound_when_the_optimum_does() {
    for seed in seeds(20) {
        let mut run = Run::new(boxed(0.0, 2.0, [1.0; 2]).on_stall(Stall::Track), seed);
        run.advance(1000, bowl_at([3.0, -1.0]));
        run.advance(300, bowl_at([0.5, 1.5]));
        run.assert_within(0.05, [0.5, 1.5]);
    }
}

/// Tracks a narrow valley that never moves, and checks the solution every thousand evaluations.
fn assert_stays_put(seed: u64, evaluations: u64) {
    let config = starting([3.0, -2.0]).seed(seed).on_stall(Stall::Track);
    let mut optimizer = Optimizer::new(config).unwrap();
    for budget in (1000..=evaluations).step_by(1000) {
        optimizer.set_budget(budget);
        drive(&mut optimizer, 1000, |&[x, y, ..]| (x + y - 1.0).powi(2) + 1e4 * (x - y).powi(2));
        assert_eq!(optimizer.status(), Status::BudgetSpent);
        let error = distance(&head(&answer(&optimizer)), &[0.5; 2]);
        assert!(error < CLOSE / 10.0, "seed {seed}: off by {error} after {budget} evaluations");
    }
}

#[test]
fn stays_put_for_a_long_time() {
    seeds(20).for_each(|seed| assert_stays_put(seed, by_effort(10_000, 50_000)));
}

#[test]
#[ignore = "takes minutes"]
fn ten_million_evaluations_end_as_accurate_as_they_began() {
    const STRETCH: u64 = 100_000;
    for deviation in DEVIATIONS {
        let mut plant = Plant::new(0, deviation);
        plant.operate(2000, 0.0);
        let worst_errors: Vec<Real> = (0..10_000_000 / STRETCH)
            .map(|_| {
                plant.run.asked.clear();
                plant.run.told.clear();
                plant.operate(STRETCH, 0.0)
            })
            .collect();
        let (first, last) = (worst_errors[0], *worst_errors.last().unwrap());
        report(&format!(
            "noise {deviation}: worst error {first:.1e} steps at first, {last:.1e} at last"
        ));
        assert!(last <= 2.0 * first + Real::EPSILON && last < 0.5, "{worst_errors:?}");
    }
}
