//! The programs in `firmware/src/bin`.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contender {
    pub program: &'static str,
    pub title: &'static str,
}

const fn contender(program: &'static str, title: &'static str) -> Contender {
    Contender { program, title }
}

pub const EMPTY: Contender = contender("empty", "The harness alone");

pub const ADAPTIVE: Contender = contender("adaptive", "**`Adaptive`** (default)");
pub const LEAN: Contender = contender("lean", "**`Lean`**");
pub const OTHER_MEMORIES: [Contender; 2] =
    [contender("adaptive_2", "`Adaptive<2>`"), contender("adaptive_7", "`Adaptive<7>`")];

pub const RANDOM_PURSUIT: Contender = contender("random_pursuit", "`RandomPursuit`");
pub const PUBLISHED: [Contender; 4] = [
    contender("one_plus_one_es", "`OnePlusOneEs`"),
    RANDOM_PURSUIT,
    contender("fixed_metric", "`FixedMetric`"),
    contender("variable_metric", "`VariableMetric`"),
];

pub const NELDER_MEAD: Contender = contender("nelder_mead", "Nelder–Mead (baseline)");
pub const BOBYQA: Contender = contender("bobyqa", "`bobyqa` crate (software f64)");

pub const IN_CORNER: Contender = contender("adaptive_in_corner", "Every bound active");
/// The default method on other problems.
pub const CASES: [Contender; 4] = [
    IN_CORNER,
    contender("adaptive_with_noise", "Noise"),
    contender("adaptive_with_residuals", "32 residuals"),
    contender("adaptive_with_limits", "4 limits, all active"),
];

/// Built only for their flash: `restore_current` and then `restore`, for `ADAPTIVE` and then `LEAN`.
pub const SAVING: [Contender; 4] = [
    contender("adaptive_with_current_snapshots", "`Adaptive`, `save` and `restore_current`"),
    contender("adaptive_with_snapshots", "`Adaptive`, `save` and `restore`"),
    contender("lean_with_current_snapshots", "`Lean`, `save` and `restore_current`"),
    contender("lean_with_snapshots", "`Lean`, `save` and `restore`"),
];
