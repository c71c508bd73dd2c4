//! What is said about the run.

use super::assert_always;
use super::knob::CELL;
use super::play::{Call, Moment};
use crate::in_f32::*;

/// What noise could hide in a reading, and 0 without it.
fn slack(moment: &Moment) -> f32 {
    3.0 * moment.plant.noise
}

#[test]
fn running_and_budget_spent_agree_with_the_count() {
    assert_always(|case, play| {
        let mut count = 0;
        for Moment { call, seen, options, .. } in play(&case) {
            count += u64::from(matches!(call, Call::Told { .. }));
            require!(seen.evaluations == count, seen, count);
            require!(seen.status != Status::Running || count < options.budget, seen);
            require!(seen.status != Status::BudgetSpent || count >= options.budget, seen);
        }
        Ok(())
    });
}

#[test]
fn a_target_that_is_reached_is_truly_met_within_the_limits() {
    assert_always(|case, play| {
        for moment @ Moment { seen, options, plant, .. } in play(&case) {
            if seen.status == Status::TargetReached {
                let (truth, slack) = (plant.total(&seen.answer), slack(&moment));
                require!(options.target.is_some_and(|target| truth <= target + slack), seen, truth);
                require!(seen.value.is_some() && moment.allows(&seen.answer, slack), seen);
            }
        }
        Ok(())
    });
}

#[test]
fn a_converged_answer_meets_the_limits_and_has_no_clearly_better_neighbour() {
    assert_always(|case, play| {
        for moment @ Moment { seen, options, plant, .. } in play(&case) {
            if seen.status != Status::Converged {
                continue;
            }
            let slack = slack(&moment);
            require!(seen.value.is_some() && moment.allows(&seen.answer, slack), seen);
            for (i, change) in (0..3).flat_map(|i| [(i, CELL), (i, -CELL)]) {
                let mut near = seen.answer;
                near[i] += change;
                let is_open = options.knobs[i].admits(near[i], 0.0) && near[0] <= plant.cliff;
                let (truth, rival) = (plant.total(&seen.answer), plant.total(&near));
                // The noise of a total of noisy residuals grows with its root.
                let is_better = rival < truth - 0.01 - slack * (1.0 + 2.0 * truth.sqrt());
                require!(!(is_open && is_better && moment.allows(&near, -2.0 * slack)), seen, near);
            }
        }
        Ok(())
    });
}

#[test]
fn no_fault_is_reported_that_the_plant_does_not_have() {
    assert_always(|case, play| {
        let mut has_ever_failed = false;
        for moment @ Moment { call, seen, plant, .. } in play(&case) {
            has_ever_failed |= matches!(call, Call::Told { has_failed: true, .. });
            let is_true = match seen.status {
                // Every plant has a minimum, and responds to every parameter.
                Status::Diverging | Status::NotConfigured => false,
                Status::Flat => plant.noise > 0.0,
                Status::NothingMeasured => has_ever_failed,
                Status::LimitsNotMet => !moment.allows(&seen.answer, -2.0 * slack(&moment)),
                _ => true,
            };
            require!(is_true, seen);
        }
        Ok(())
    });
}
