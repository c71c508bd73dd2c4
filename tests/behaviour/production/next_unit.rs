//! `next_unit` starts on another unit of the same design, with what the earlier ones taught.

#[allow(dead_code, reason = "only the example has several fixtures")]
#[path = "../../../examples/production_line/filter.rs"]
mod filter;

use vmrp::ReplyError;
use vmrp::method::Adaptive;

use self::filter::{Filter, Misses, SPECIFICATION, TRIMS};
use super::job::{Job, KINDS, NOISY};
use crate::in_f32::*;

const BUDGET: u64 = 1000;

/// With residuals, or with only the sum of their squares if `R` is 0.
struct Line<const R: usize> {
    optimizer: Optimizer<f32, LARGE, Adaptive, R>,
    serial: u64,
}

impl<const R: usize> Line<R> {
    fn new(seed: u64) -> Self {
        let config = padded(&[Param::new(0.0).step(0.1).bounds(-0.5, 0.5); TRIMS]);
        let config = config.target(SPECIFICATION).budget(BUDGET).seed(seed).residuals();
        Self { optimizer: Optimizer::new(config).unwrap(), serial: 1000 * seed }
    }

    /// Returns the status, the experiments and the trims.
    fn trim(
        &mut self,
        mut measure: impl FnMut(&[f32; TRIMS]) -> Misses,
    ) -> (Status, u64, [f32; TRIMS]) {
        let run = &mut self.optimizer;
        drive_readings(run, PATIENCE, |point| match measure(&head(point)) {
            misses if R == 0 => reply(squares(&misses), &[], &[]),
            misses => reply(0.0, &misses, &[]),
        });
        let result = (run.status(), run.evaluations(), head(&answer(run)));
        run.next_unit();
        result
    }

    fn next_filter(&mut self) -> Filter {
        self.serial += 1;
        Filter::new(self.serial)
    }

    /// The mean of the experiments, and how many units did not both pass and deserve to.
    fn produce(&mut self, units: u64) -> (f64, u64) {
        let (mut experiments, mut bad) = (0, 0);
        for _ in 0..units {
            let mut unit = self.next_filter();
            let (status, count, trims) = self.trim(|trims| unit.measure(trims));
            experiments += count;
            bad += u64::from(status != Status::TargetReached || !unit.meets_specification(&trims));
        }
        (experiments as f64 / units as f64, bad)
    }
}

#[track_caller]
fn assert_takes_at_most<const R: usize>(most: f64) {
    let results: Vec<_> = seeds(10).map(|seed| Line::<R>::new(seed).produce(200)).collect();
    let mean = results.iter().map(|(mean, _)| mean).sum::<f64>() / results.len() as f64;
    let (bad, units) = (results.iter().map(|(_, bad)| bad).sum::<u64>(), 200 * fewer(10));
    let figure = format!("{mean:.1} experiments for each unit; {bad} of {units} miss the target");
    report(&figure);
    assert!(mean <= most && 100 * bad <= units, "{figure}");
}

#[test]
fn a_unit_takes_at_most_ten_experiments_with_residuals() {
    assert_takes_at_most::<RESIDUALS>(10.0);
}

#[test]
fn a_unit_takes_at_most_110_experiments_with_one_number() {
    assert_takes_at_most::<0>(110.0);
}

/// A sum of squares varies more the larger it is, and a new unit begins far above the last one's end.
#[test]
fn the_noise_of_a_new_unit_is_that_of_its_own_total() {
    assert_passes(95, |seed| {
        let mut line = Line::<RESIDUALS>::new(seed);
        line.produce(5);
        let (mut unit, run) = (line.next_filter(), &mut line.optimizer);
        let start = head(run.ask().point());
        let mut total = || squares(&unit.measure(&start));
        let deviation = ((0..200).map(|_| (total() - total()).powi(2)).sum::<f32>() / 400.0).sqrt();
        let (_, residuals, _) = reply::<RESIDUALS, 0>(0.0, &unit.measure(&start), &[]);
        run.tell_readings(0.0, &residuals, &[]);
        require!((0.33..3.0).contains(&(run.noise() / deviation)), run.noise(), deviation);
        Ok(())
    });
}

#[derive(Clone, Copy, Debug)]
enum Oddity {
    /// Its parts are far off, but within the reach of its trims.
    FarOff,
    /// Two of its trims are wired the wrong way round.
    Miswired,
    BeyondItsTrims,
    Unresponsive,
    Unmeasurable,
}

impl Oddity {
    /// What a sound unit would have to be set to, to be like this one.
    fn as_if(self, &[a, b, c, d, e, f]: &[f32; TRIMS]) -> [f32; TRIMS] {
        match self {
            Self::FarOff => [a - 0.3, b + 0.3, c + 0.25, d - 0.3, e - 0.3, f + 0.3],
            Self::Miswired => [a, b, -c, d, -e, f],
            Self::BeyondItsTrims => [a, b, c, d, e + 1.5, f],
            Self::Unresponsive => [0.3; TRIMS],
            Self::Unmeasurable => [f32::NAN; TRIMS],
        }
    }

    fn allows(self, status: Status, is_good: bool) -> bool {
        match self {
            Self::FarOff | Self::Miswired => status == Status::TargetReached && is_good,
            Self::BeyondItsTrims => matches!(status, Status::Converged | Status::BudgetSpent),
            Self::Unresponsive => matches!(status, Status::Flat | Status::BudgetSpent),
            Self::Unmeasurable => status == Status::NothingMeasured,
        }
    }
}

/// The ten units after it take at most twice the `usual` experiments, and at most one misses.
#[track_caller]
fn assert_survives_odd_units<const R: usize>(usual: f64) {
    use Oddity::*;
    for oddity in [FarOff, Miswired, BeyondItsTrims, Unresponsive, Unmeasurable] {
        let mut means = Vec::new();
        assert_fails_at_most(1, 20, &mut |seed| {
            let mut line = Line::<R>::new(seed);
            line.produce(10);
            let mut unit = line.next_filter();
            let (status, _, trims) = line.trim(|trims| unit.measure(&oddity.as_if(trims)));
            let (mean, bad) = line.produce(10);
            means.push(mean);
            require!(
                oddity.allows(status, unit.meets_specification(&oddity.as_if(&trims))),
                oddity,
                status
            );
            // A fit remembers the false slopes of a unit that does not respond, and is slow after it.
            let is_spared = R > 0 && matches!(oddity, Unresponsive);
            require!(is_spared || (mean <= 2.0 * usual && bad <= 1), oddity, mean, bad);
            Ok(())
        });
        report(&format!("after {oddity:?}: {:.1} experiments for each unit", median(means)));
    }
}

#[test]
fn an_odd_unit_gets_a_true_status_and_does_not_spoil_the_next_with_residuals() {
    assert_survives_odd_units::<RESIDUALS>(10.0);
}

#[test]
fn an_odd_unit_gets_a_true_status_and_does_not_spoil_the_next_with_one_number() {
    assert_survives_odd_units::<0>(110.0);
}

#[test]
fn the_metric_and_the_noise_are_kept_and_the_answer_and_the_count_are_not() {
    let mut job = Job::new(NOISY, 0);
    job.config = job.config.budget(150);
    let mut run = job.after(PATIENCE);
    let (metric, noise, end) = (run.metric().unwrap(), run.noise(), answer(&run));
    run.next_unit();
    assert_eq!((run.status(), run.evaluations()), (Status::Running, 0));
    assert_eq!((run.solution().value(), run.best_sample().value()), (None, None));
    assert!(gap(run.metric().unwrap().as_flattened(), metric.as_flattened()) < 1e-5);
    assert_eq!(run.noise(), noise);
    assert!(noise > 0.0 && gap(run.ask().point(), &end) < 1e-3, "{:?}, not {end:?}", run.ask());
}

#[test]
fn a_unit_starts_where_the_earlier_ones_ended_on_average() {
    let mut run = Tuner::new(config(&[FREE; 2])).unwrap();
    for centre in [1.0, 3.0, 1.5, 2.5] {
        drive(&mut run, PATIENCE, |point| bowl_at([centre, -centre])(&head(point)));
        assert!(gap(&answer(&run), &[centre, -centre]) < CLOSE, "{:?}", run.solution());
        run.next_unit();
    }
    assert!(gap(run.ask().point(), &[2.0, -2.0]) < 0.1, "{:?}", run.ask());
}

#[test]
fn a_reply_for_the_last_unit_is_refused() {
    let mut run = run(config(&[FREE; 2]), 0, 20, |point, _| bowl(point));
    let ids = [run.ask().id(), run.ask_another().unwrap().id()];
    run.next_unit();
    assert_eq!(ids.map(|id| run.tell_for(id, 0.0)), [Err(ReplyError::Stale); 2]);
}

#[test]
fn each_unit_meets_its_own_limit() {
    let kind = *KINDS.last().unwrap();
    assert_passes(95, |seed| {
        let mut job = Job::new(kind, seed);
        job.config = job.config.budget(60);
        let mut run = job.after(PATIENCE);
        for shift in [-0.2, 0.3, -0.1] {
            run.next_unit();
            drive_readings(&mut run, PATIENCE, |point| job.measure(&point.map(|x| x + shift)));
            let regret = job.regret(&answer(&run).map(|x| x + shift));
            require!(regret <= 0.05, shift, regret, run.status());
        }
        Ok(())
    });
}

#[test]
fn a_line_goes_on_bit_for_bit_after_a_power_cut() {
    let [mut unbroken, mut broken] = [(); 2].map(|()| Line::<RESIDUALS>::new(0));
    for _ in 0..10 {
        assert_eq!(unbroken.produce(1), broken.produce(1));
        let bytes = save(&broken.optimizer);
        broken.optimizer = Line::new(0).optimizer;
        broken.optimizer.restore(&bytes).unwrap();
        assert_eq!(unbroken.optimizer.ask(), broken.optimizer.ask());
    }
}
