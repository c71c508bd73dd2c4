//! Snapshots of runs with residuals and limits.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use vmrp::SnapshotError::*;
use vmrp::method::Adaptive;
use vmrp::{Config, Optimizer, Stall};

use crate::continuation::{answers, assert_same_future};
use crate::documented::widen;
use crate::job::{self, N, Tuner, assert_converges, evaluate, params, readings, refusal, save};
use crate::kind::{self, Real};
use crate::layout::Layout;
use crate::record::{Record, assert_same_metric, metric, report};

pub fn name<T, const R: usize, const L: usize>() -> String {
    format!("{}-R{R}-L{L}", kind::name::<T, Adaptive>())
}

fn config<T: Real, const R: usize, const L: usize>() -> Config<T, N, Adaptive, R, L> {
    Config::new(params()).residuals().limits()
}

pub fn fresh<T: Real, const R: usize, const L: usize>() -> Tuner<T, Adaptive, R, L> {
    Optimizer::new(config()).unwrap()
}

/// Past its first probes, with one failure, a target and a budget.
pub fn under_way<T: Real, const R: usize, const L: usize>() -> Tuner<T, Adaptive, R, L> {
    let config = config().seed(7).budget(100_000).target(T::narrow(-1.0));
    let mut optimizer = Optimizer::new(config).unwrap();
    evaluate(&mut optimizer, 8);
    optimizer.tell_readings(T::narrow(f64::NAN), &[T::narrow(0.0); R], &[T::narrow(0.0); L]);
    evaluate(&mut optimizer, 10);
    assert!(!optimizer.status().is_done());
    optimizer
}

fn restored<T: Real, const R: usize, const L: usize>(bytes: &[u8]) -> Tuner<T, Adaptive, R, L> {
    let mut optimizer = fresh();
    optimizer.restore(bytes).unwrap();
    optimizer
}

for_all_readings!(
    fn a_run_that_loses_power_during_every_experiment_equals_an_unbroken_one<T, R, L>() {
        for (stall, noise) in [(Stall::Restart, 0.0), (Stall::Stop, 0.1), (Stall::Track, 0.01)] {
            let config = config::<T, R, L>().on_stall(stall).budget(600);
            let (mut unbroken, mut random) =
                (Optimizer::new(config).unwrap(), Pcg32::seed_from_u64(1));
            let mut broken = unbroken.clone();
            while !unbroken.status().is_done() {
                broken = restored(&save(&broken));
                let error = match random.random_range(0..40) {
                    0 => f64::NAN,
                    1 if noise > 0.0 => 1e6,
                    _ => noise * random.random_range(-1.0..1.0),
                };
                let query = unbroken.ask();
                let (cost, residuals, limits) = readings(query.point(), error);
                let status = unbroken.tell_readings(cost, &residuals, &limits);
                assert_eq!(
                    broken.tell_readings_for(query.id(), cost, &residuals, &limits),
                    Ok(status)
                );
                assert_eq!(answers(&broken), answers(&unbroken), "{stall:?}");
                assert_eq!(broken.uncertainty(), unbroken.uncertainty(), "{stall:?}");
                assert_eq!(save(&broken), save(&unbroken), "{stall:?}");
            }
        }
    }

    fn nothing_is_left_of_the_run_that_a_snapshot_replaces<T, R, L>() {
        let mut saved = fresh::<T, R, L>();
        for _ in 0..30 {
            let mut replaced = under_way();
            replaced.restore(&save(&saved)).unwrap();
            assert_same_future(replaced, saved.clone());
            evaluate(&mut saved, 1);
        }
    }

    fn nor_if_its_work_section_is_skipped<T, R, L>() {
        let layout = Layout::with_readings::<T, Adaptive>(R, L);
        let (bytes, mut replaced) =
            (layout.with_work(&save(&fresh::<T, R, L>()), &[]), under_way());
        replaced.restore(&bytes).unwrap();
        assert_same_future(replaced, restored::<T, R, L>(&bytes));
    }

    fn another_work_revision_keeps_the_results_and_converges<T, R, L>() {
        let (layout, mut old) = (Layout::with_readings::<T, Adaptive>(R, L), fresh::<T, R, L>());
        for _ in 0..40 {
            let new = restored::<T, R, L>(&layout.with_work(&save(&old), &[0x5A; 7]));
            assert_eq!(report(&new), report(&old));
            assert_converges(new);
            evaluate(&mut old, 1);
        }
    }

    fn another_work_revision_keeps_the_metric_of_a_fixture<T, R, L>() {
        let (layout, old) = (Layout::with_readings::<T, Adaptive>(R, L), under_way::<T, R, L>());
        let new = restored::<T, R, L>(&layout.with_work(&save(&old), &[]));
        assert!(old.metric().is_some());
        assert_same_metric(&metric(&new), &metric(&old));
    }

    fn the_readings_are_where_the_page_says<T, R, L>() {
        let (layout, optimizer) =
            (Layout::with_readings::<T, Adaptive>(R, L), under_way::<T, R, L>());
        let bytes = save(&optimizer);
        assert_eq!(
            ["residuals", "limits"].map(|name| layout.number(&bytes, name) as usize),
            [R, L]
        );
        let (_, residuals, limits) = readings::<T, R, L>(optimizer.best_sample().point(), 0.0);
        assert_eq!(layout.floats(&bytes, "best_residuals"), widen(&residuals));
        assert_eq!(layout.floats(&bytes, "best_limits"), widen(&limits));
        if R > 0 {
            // The second residual rises by 2 for each step of the last free parameter.
            let slope = layout.floats(&bytes, "slopes")[N + 3];
            assert!((slope - 2.0).abs() < 0.1, "{slope}");
        }
        let mut cut = layout.with_work(&bytes, &[]);
        restored::<T, R, L>(&cut);
        cut.pop();
        crate::seal::seal(&mut cut);
        assert_eq!(refusal(optimizer, &cut), InvalidState);
    }

    fn damage_is_refused<T, R, L>() {
        let bytes = save(&under_way::<T, R, L>());
        for index in Layout::of::<T, Adaptive>().range("length").end..bytes.len() {
            let mut damaged = bytes.clone();
            damaged[index] ^= 1 << (index % 8);
            assert_eq!(refusal(fresh::<T, R, L>(), &damaged), Damaged, "byte {index}");
            assert_eq!(refusal(fresh::<T, R, L>(), &bytes[..index]), Truncated, "{index} bytes");
        }
    }

    fn readings_must_be_finite<T, R, L>() {
        let (layout, bytes) =
            (Layout::with_readings::<T, Adaptive>(R, L), save(&under_way::<T, R, L>()));
        for name in [
            "best_residuals",
            "best_limits",
            "answer_residuals",
            "answer_limits",
            "noise_of_limits",
        ] {
            for offset in (0..layout.range(name).len()).step_by(size_of::<T>()) {
                let forged =
                    layout.forge(&bytes, name, offset, &T::narrow(f64::INFINITY).to_bytes());
                assert_eq!(refusal(fresh::<T, R, L>(), &forged), InvalidState, "{name}");
            }
        }
    }

    fn other_numbers_of_readings_are_refused<T, R, L>() {
        let (own, plain) = (save(&under_way::<T, R, L>()), job::under_way::<T, Adaptive>());
        assert_eq!(refusal(plain.clone(), &own), OtherReadings);
        let layout = Layout::of::<T, Adaptive>();
        for other in [
            save(&plain),
            Record::new("1.1", &kind::name::<T, Adaptive>()).bytes(),
            layout.forge(&own, "residuals", 0, &[R as u8 + 1]),
            layout.forge(&own, "limits", 0, &[L as u8 + 1]),
        ] {
            assert_eq!(refusal(fresh::<T, R, L>(), &other), OtherReadings);
            assert_eq!(fresh::<T, R, L>().carry_over(&other), Err(OtherReadings));
        }
    }
);
