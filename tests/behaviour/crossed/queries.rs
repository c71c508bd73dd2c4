//! What is asked.

use super::assert_always;
use super::case::Case;
use super::knob::admit;
use super::play::{Call, Moment};
use crate::in_f32::*;

#[test]
fn queries_and_answers_are_admissible() {
    assert_always(|case, play| {
        for Moment { seen, options, .. } in play(&case) {
            require!(admit(&options.knobs, seen.query.point()), seen);
            require!(admit(&options.knobs, &seen.answer), seen);
        }
        Ok(())
    });
}

#[test]
fn experiments_keep_to_the_move_caps() {
    assert_always(|case, play| {
        let mut last: Option<Point> = None;
        for Moment { call, seen, options, .. } in play(&case) {
            let Call::Told { point, was_asked: true, .. } = call else { continue };
            for ((knob, from), to) in options.knobs.iter().zip(last.unwrap_or(point)).zip(point) {
                // New declarations that shut the last experiment out may leave no way to.
                let is_kept = !knob.admits(from, 0.0) || knob.admits_move(from, to, 0.0);
                require!(is_kept, from, to, seen.evaluations);
            }
            last = Some(point);
        }
        Ok(())
    });
}

#[test]
fn a_restored_run_goes_on_bit_for_bit() {
    assert_always(|case, play| {
        let period = case.power_loss.unwrap_or(3);
        let [unbroken, broken] =
            [None, Some(period)].map(|power_loss| play(&Case { power_loss, ..case.clone() }));
        for (unbroken, broken) in unbroken.iter().zip(&broken) {
            require!(unbroken.seen == broken.seen, unbroken.seen, broken.seen);
        }
        require!(unbroken.len() == broken.len());
        Ok(())
    });
}
