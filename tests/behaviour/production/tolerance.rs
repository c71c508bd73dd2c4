//! A run ends once no more than its tolerance is to be gained, and can say how much that is.

use vmrp::ConfigError;

use super::job::{EXACT, Job, KINDS, NOISY};
use crate::in_f32::*;

const TOLERANCE: f32 = 0.05;
/// A look around and some repeats: 10(n + 1).
const FINAL_CHECK: usize = 50;

#[test]
fn a_stop_is_within_the_tolerance_and_comes_soon_after_the_run_got_there() {
    for kind in KINDS {
        let (mut firsts, mut lengths, mut excesses) = (Vec::new(), Vec::new(), Vec::new());
        assert_passes(95, |seed| {
            let mut job = Job::new(kind, seed);
            job.config = job.config.tolerance(TOLERANCE);
            let mut run = job.start();
            let asked = drive_readings(&mut run, 5000, |point| job.measure(point));
            let (status, regret) = (run.status(), job.regret(&answer(&run)));
            require!(status == Status::Converged && regret <= TOLERANCE, kind, status, regret);
            let first = 1 + asked.iter().position(|point| job.regret(point) <= TOLERANCE).unwrap();
            firsts.push(first);
            lengths.push(asked.len());
            excesses.push(asked.len().saturating_sub(2 * first));
            let gain = run.remaining_gain();
            require!(gain.is_some_and(|gain| gain <= TOLERANCE), kind, gain);
            Ok(())
        });
        let figure =
            format!("{kind:?}: there after {}, stops after {}", median(firsts), median(lengths));
        report(&figure);
        assert!(median(excesses) <= FINAL_CHECK, "{figure}");
    }
}

#[test]
fn a_bent_valley_is_not_left_before_the_tolerance_is_met() {
    assert_passes(95, |seed| {
        let mut chance = Chance::new(!seed);
        let config = starting([(); 2].map(|()| chance.between(-2.0, 2.0))).tolerance(0.01);
        let run = run(config, seed, 5000, |point, _| bent_valley(point));
        let regret = bent_valley(&answer(&run));
        require!(run.status() == Status::Converged && regret <= 0.01, run.status(), regret);
        Ok(())
    });
}

#[test]
fn one_that_is_negative_or_not_finite_is_refused_and_changes_nothing() {
    let sound = config(&[FREE; 2]);
    let mut run = run(sound, 0, 10, |point, _| bowl(point));
    let before = save(&run);
    for wrong in
        [-1.0, -f32::MIN_POSITIVE, f32::NAN, f32::INFINITY].map(|gain| sound.tolerance(gain))
    {
        assert_eq!(Tuner::new(wrong).err(), Some(ConfigError::InvalidTolerance));
        assert_eq!(run.reconfigure(&wrong), Err(ConfigError::InvalidTolerance));
        assert!(save(&run) == before);
    }
}

#[test]
fn a_stricter_one_leads_on() {
    let base = starting([-1.0, 2.0]);
    let mut run = run(base.tolerance(10.0), 0, 5000, |point, _| bent_valley(point));
    assert_eq!(run.status(), Status::Converged);
    assert!(bent_valley(&answer(&run)) > 1e-4, "the loose one went on to {:?}", run.solution());
    run.reconfigure(&base.tolerance(1e-4)).unwrap();
    drive(&mut run, 5000, bent_valley);
    assert!(run.status() == Status::Converged && bent_valley(&answer(&run)) <= 1e-4);
}

#[test]
fn it_survives_a_power_cut() {
    let base = config(&[FREE; 3]);
    let mut unbroken = run(base.tolerance(0.1), 0, 5, |point, _| rosenbrock(point));
    let mut broken = Tuner::new(base).unwrap();
    broken.restore(&save(&unbroken)).unwrap();
    assert_eq!(drive(&mut broken, 5000, rosenbrock), drive(&mut unbroken, 5000, rosenbrock));
}

#[test]
fn the_remaining_gain_is_unknown_at_first() {
    assert_eq!([0, 1].map(|length| Job::new(EXACT, 0).after(length).remaining_gain()), [None; 2]);
}

#[test]
fn the_remaining_gain_has_the_size_of_the_true_one() {
    for (kind, length) in [(EXACT, 40), (NOISY, 60), (NOISY, 200), (KINDS[3], 40)] {
        let mut ratios = Vec::new();
        assert_passes(70, |seed| {
            let mut job = Job::new(kind, seed);
            let run = job.after(length);
            let (gain, regret) = (run.remaining_gain(), job.regret(&answer(&run)));
            require!(gain.is_some_and(|gain| regret <= 10.0 * gain), kind, length, gain, regret);
            ratios.extend(gain.map(|gain| gain / regret));
            Ok(())
        });
        let ratio = median(ratios);
        report(&format!("{kind:?} after {length}: {ratio:.2} times the true gain"));
        assert!((0.2..=10.0).contains(&ratio), "{kind:?} after {length}: {ratio}");
    }
}
