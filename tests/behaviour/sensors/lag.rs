//! Readings that belong partly or wholly to an earlier experiment.

use super::support::*;

const NOISE: Real = 0.03;

fn weighted_bowl(point: &[Real; LARGE]) -> Real {
    (0..6).map(|j| (j + 1) as Real * (point[j] - 1.0).powi(2)).sum()
}

fn six_free() -> Config<Real, LARGE> {
    padded(&[FREE; 6])
}

#[test]
fn readings_that_lag_leave_an_answer_no_worse_than_the_start() {
    let first = weighted_bowl(&[0.0; LARGE]);
    for share in [0.7, 1.0] {
        assert_passes(95, |seed| {
            let mut last = first;
            let run = run(six_free().budget(600), seed, PATIENCE, |point, e| {
                let earlier = std::mem::replace(&mut last, weighted_bowl(point));
                share * earlier + (1.0 - share) * last + NOISE * e.normal()
            });
            let truth = weighted_bowl(&answer(&run));
            require!(truth <= first, share, truth, run.status());
            Ok(())
        });
    }
}

#[test]
fn a_sensor_that_freezes_is_not_converged_and_gives_no_false_value() {
    assert_passes(95, |seed| {
        let (mut counts, mut reading) = (1.., 0.0);
        let run = run(six_free(), seed, 5000, |point, e| {
            if counts.next() < Some(60) {
                reading = weighted_bowl(point) + NOISE * e.normal();
            }
            reading
        });
        let (truth, value) = (weighted_bowl(&answer(&run)), run.solution().value());
        require!(run.status().is_done() && run.status() != Status::Converged, run.status());
        require!(value.is_none_or(|value| (value - truth).abs() <= 5.0 * NOISE), value, truth);
        Ok(())
    });
}

#[test]
fn a_run_with_backlash_stops_by_itself() {
    assert_passes(95, |seed| {
        let (plant, mut rig) = (SkewedBowl::<4>::new(seed), backlash(0.02));
        let run = run(plant.config(20_000), seed, PATIENCE, |x, _| plant.cost(&rig(x)));
        require!(run.evaluations() < 20_000, plant.cost(&answer(&run)));
        Ok(())
    });
}
