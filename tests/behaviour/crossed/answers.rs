//! What is recommended.

use super::assert_always;
use super::knob::admit;
use super::play::{Call, Moment};
use crate::in_f32::*;

#[test]
fn an_answer_with_a_value_was_run_on_this_plant_and_did_not_fail() {
    assert_always(|case, play| {
        let mut successes = Vec::new();
        for Moment { call, seen, .. } in play(&case) {
            match call {
                Call::Told { point, has_failed: false, .. } => successes.push(point),
                Call::PlantChanged => successes.clear(),
                _ => {}
            }
            require!(seen.value.is_none() || successes.contains(&seen.answer), seen, call);
        }
        Ok(())
    });
}

#[test]
fn an_exact_answer_has_the_lowest_value_told_within_the_limits() {
    assert_always(|mut case, play| {
        (case.plant.noise, case.plant.flakiness) = (0.0, 0.0);
        let (mut lowest, mut is_under_way) = (None::<Point>, false);
        for moment @ Moment { call, seen, options, plant, .. } in play(&case) {
            match call {
                // The experiment that was under way may have met either plant.
                Call::Told { was_asked: true, .. } if is_under_way => is_under_way = false,
                // One that was not asked for counts once it has been confirmed, and so asked for.
                Call::Told { point, was_asked: true, has_failed: false } => {
                    let is_lower = lowest.is_none_or(|old| plant.total(&point) < plant.total(&old));
                    if is_lower && moment.allows(&point, 0.0) {
                        lowest = Some(point);
                    }
                }
                Call::Told { .. } => {}
                Call::Declared => lowest = lowest.filter(|point| admit(&options.knobs, point)),
                Call::PlantChanged => (lowest, is_under_way) = (None, true),
            }
            // After an edit, the answer lacks a value until a centre has been measured.
            let Some(value) = seen.value else {
                lowest = None;
                continue;
            };
            let truth = plant.total(&seen.answer);
            require!((value - truth).abs() <= 1e-6 * truth, seen, truth);
            if let Some(lowest) = lowest {
                require!(moment.allows(&seen.answer, 0.0), seen, lowest, call);
                // A lead of twenty roundings is a tie, until it has been confirmed.
                require!(truth <= plant.total(&lowest) * (1.0 + 3e-6), seen, lowest, call);
            }
        }
        Ok(())
    });
}
