//! The report is a few lines that someone can act on, and its findings are true.

use vmrp::Finding;

use super::job::{Job, KINDS};
use crate::in_f32::*;

with_every_method!(it_gives_the_status_the_counts_and_the_answer_beside_the_start);

const NOISE: f32 = 0.02;

fn findings<const R: usize, const L: usize>(run: &Reader<R, L>) -> Vec<Finding> {
    run.report().findings().collect()
}

/// Nearly every run has this finding, and has it in words too.
#[track_caller]
fn assert_finds<const R: usize, const L: usize>(
    is_it: fn(&Finding) -> bool,
    run_for: impl Fn(u64) -> Reader<R, L>,
) {
    assert_finds_in(95, is_it, run_for);
}

#[track_caller]
fn assert_finds_in<const R: usize, const L: usize>(
    seeds: u64,
    is_it: fn(&Finding) -> bool,
    run_for: impl Fn(u64) -> Reader<R, L>,
) {
    assert_passes(seeds, |seed| {
        let run = run_for(seed);
        let (found, text) = (findings(&run), run.report().to_string());
        require!(found.iter().any(is_it), found, run.status());
        require!(found.iter().all(|finding| text.contains(&finding.to_string())), text);
        Ok(())
    });
}

/// A noisy bowl, where `sense` makes a reading of the time and the noisy cost.
fn sensed(seed: u64, mut sense: impl FnMut(u32, f32) -> f32) -> Tuner {
    let (plant, mut times) = (SkewedBowl::<4>::new(seed), 0..);
    run(plant.config(400), seed, PATIENCE, |x, e| {
        sense(times.next().unwrap(), plant.cost(x) + NOISE * e.normal())
    })
}

fn it_gives_the_status_the_counts_and_the_answer_beside_the_start<M: Method>() {
    let config = config(&[from(123.0), from(-45.0).resolution(1.0)]).budget(937).method::<M>();
    let mut run = Run::<2, M>::new(config.on_stall(Stall::Restart), 0);
    run.advance(30, bowl_at([8.0, 67.0]));
    run.advance(19, |_| f32::NAN);
    run.finish(bowl_at([8.0, 67.0]));
    let text = run.report().to_string();
    for part in [&run.status().to_string(), "937", "19", "123", "-45", "67"] {
        assert!(text.contains(part), "no {part} in:\n{text}");
    }
    assert!(text.lines().count() <= 15, "{text}");
}

#[test]
fn it_can_be_read_at_any_moment_and_after_a_power_cut() {
    assert!(Tuner::empty().report().to_string().contains(&Status::NotConfigured.to_string()));
    for length in [0, 1, 2, 10, 100] {
        let mut job = Job::new(KINDS[5], 0);
        let (run, mut restored) = (job.after(length), job.start());
        restored.restore(&save(&run)).unwrap();
        let text = run.report().to_string();
        assert!(text.contains(&run.status().to_string()) && !text.contains("NaN"), "{text}");
        assert_eq!(restored.report().to_string(), text);
    }
}

#[test]
fn a_healthy_run_has_no_finding_but_its_limit() {
    for (kind, length) in KINDS.into_iter().flat_map(|kind| [(kind, 60), (kind, 400)]) {
        assert_passes(95, |seed| {
            let found = findings(&Job::new(kind, seed).after(length));
            let is_true = |finding: &Finding| {
                kind.has_limit && matches!(finding, Finding::LimitInTheWay { index: 0, .. })
            };
            require!(found.iter().all(is_true), kind, length, found);
            Ok(())
        });
    }
}

#[test]
fn a_parameter_with_no_effect() {
    for noise in [0.0, NOISE] {
        assert_finds(
            |finding| matches!(finding, Finding::NoEffect { index: 2, .. }),
            |seed| {
                let config = config(&[fixed(4.0), FREE, FREE, FREE]);
                run(config, seed, 400, |&[_, x, _, y, _], e| bowl(&[x, y]) + noise * e.normal())
            },
        );
    }
}

#[test]
fn a_parameter_on_its_bound() {
    for noise in [0.0, NOISE] {
        assert_finds(
            |finding| matches!(finding, Finding::OnBound { index: 2, .. }),
            |seed| {
                let config = config(&[fixed(1.0), FREE, FREE.bounds(-3.0, 0.5)]);
                run(config, seed, 400, |point, e| bowl(point) + noise * e.normal())
            },
        );
    }
}

#[test]
fn a_limit_in_the_way() {
    for noise in [0.0, NOISE] {
        assert_finds(
            |finding| matches!(finding, Finding::LimitInTheWay { index: 1, .. }),
            |seed| {
                run_readings(config(&[FREE; 2]).limits::<LIMITS>(), seed, 400, |x, e| {
                    reply(bowl(x), &[], &[x[0] - 3.0, x[0] + x[1] - 1.0 + noise * e.normal()])
                })
            },
        );
    }
}

#[test]
fn readings_that_lag() {
    // A lag shows only beside a change far above the noise, and some runs visit too few of those.
    assert_finds_in(
        85,
        |finding| matches!(finding, Finding::Lag),
        |seed| {
            let mut last = None;
            sensed(seed, |_, cost| 0.5 * (cost + last.replace(cost).unwrap_or(cost)))
        },
    );
}

#[test]
fn readings_that_drift() {
    assert_finds(
        |finding| matches!(finding, Finding::Drift),
        |seed| sensed(seed, |time, cost| cost + 0.1 * NOISE * time as f32),
    );
}

#[test]
fn readings_that_have_frozen() {
    assert_finds_in(
        85,
        |finding| matches!(finding, Finding::Frozen),
        |seed| {
            let mut reading = 0.0;
            sensed(seed, |time, cost| {
                reading = if time < 60 { cost } else { reading };
                reading
            })
        },
    );
}

#[test]
fn a_target_that_is_out_of_reach() {
    for noise in [0.0, NOISE] {
        assert_finds(
            |finding| matches!(finding, Finding::TargetOutOfReach),
            |seed| {
                run(config(&[FREE; 3]).target(-1.0), seed, 400, |x, e| bowl(x) + noise * e.normal())
            },
        );
    }
}

#[test]
fn a_target_that_is_still_ahead_is_not_called_out_of_reach() {
    assert_passes(95, |seed| {
        let config = starting([-1.0, 2.0]).target(1e-4);
        let found = findings(&run(config, seed, 10 + seed as usize, |x, _| bent_valley(x)));
        require!(!found.iter().any(|finding| matches!(finding, Finding::TargetOutOfReach)), found);
        Ok(())
    });
}
