//! What holds however the options, the readings and the edits are combined.

in_both_floats!(any_values, invariance);

mod answers;
mod case;
mod knob;
mod play;
mod queries;
mod statuses;

use proptest::test_runner::{Config as Trials, RngSeed, TestCaseError, TestRunner};

use self::case::Case;
use self::play::{Moment, play};
use crate::in_f32::*;

type Play = fn(&Case) -> Vec<Moment>;

/// With one number, with residuals, with limits and with both.
const READINGS: [(&str, Play); 4] = [
    ("one number", |case| play(case, |config| config)),
    ("residuals", |case| play(case, |config| config.residuals::<RESIDUALS>())),
    ("limits", |case| play(case, |config| config.limits::<LIMITS>())),
    ("both", |case| {
        play(case, |config| config.residuals::<FEW_RESIDUALS>().limits::<FEW_LIMITS>())
    }),
];

#[track_caller]
fn assert_always(property: fn(Case, Play) -> Result<(), String>) {
    let failure = |(name, play): &(&str, Play)| {
        let trials = Trials {
            cases: by_effort(30, 300),
            max_shrink_iters: 300,
            rng_seed: RngSeed::Fixed(0),
            failure_persistence: None,
            ..Trials::default()
        };
        let check = |case| property(case, *play).map_err(TestCaseError::fail);
        let outcome = TestRunner::new(trials).run(&Case::any(), check);
        outcome.err().map(|failure| format!("with {name}: {failure:?}"))
    };
    let failures: Vec<_> = READINGS.iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
