//! Everything public can be logged, and an operator can tell the messages apart.

use std::collections::HashSet;
use std::error::Error;
use std::fmt::{Debug, Display};

use vmrp::method::{
    Adaptive, FixedMetric, Lean, Method, OnePlusOneEs, RandomPursuit, VariableMetric,
};
use vmrp::{
    Config, ConfigError, Finding, MetricError, Optimizer, Param, ParamProblem, Purpose, Query,
    QueryId, ReplyError, Report, SnapshotError, Solution, Stall, Status,
};

use crate::in_f32::config;

#[cfg(feature = "defmt")]
const fn loggable<T: Debug + Clone + Send + Sync + defmt::Format>() {}
#[cfg(not(feature = "defmt"))]
const fn loggable<T: Debug + Clone + Send + Sync>() {}

const fn error<T: Error>() {}

macro_rules! require_that {
    ($bound:ident: $($type:ty),*) => { const _: () = { $($bound::<$type>();)* }; };
}

macro_rules! require_loggable_methods {
    ($($method:ty),*) => {$(
        require_that!(loggable: $method, Config<f32, 2, $method>, Config<f64, 2, $method>);
        require_that!(loggable: Optimizer<f32, 2, $method>, Optimizer<f64, 2, $method>);
    )*};
}

require_loggable_methods!(Adaptive, Lean, OnePlusOneEs, RandomPursuit, FixedMetric, VariableMetric);
require_that!(loggable: Param<f32>, Query<f32, 2>, Solution<f32, 2>);
require_that!(loggable: Param<f64>, Query<f64, 2>, Solution<f64, 2>);
require_that!(loggable: QueryId, Stall, Status, ParamProblem, Purpose, Finding);
require_that!(loggable: Report<f32, 2, 0>, Report<f64, 2, 3>);
require_that!(loggable: ConfigError, MetricError, ReplyError, SnapshotError);
require_that!(error: ConfigError, MetricError, ReplyError, SnapshotError);

fn assert_distinct_messages(values: &[impl Display]) {
    let messages: HashSet<String> = values.iter().map(ToString::to_string).collect();
    assert_eq!(messages.len(), values.len(), "{messages:?}");
    assert!(messages.iter().all(|message| message.starts_with(char::is_lowercase)), "{messages:?}");
}

#[test]
fn each_status_has_its_own_words() {
    use Status::*;
    let endings = [TargetReached, BudgetSpent, Converged, Flat, Diverging, NothingMeasured];
    assert_distinct_messages(&[&endings[..], &[Running, NotConfigured]].concat());
    assert!(endings.iter().all(|status| status.is_done()) && !Running.is_done());
}

#[test]
fn each_purpose_has_its_own_words() {
    use Purpose::*;
    assert_distinct_messages(&[Line, Step, Probe, Repeat, OnTheWay]);
}

#[test]
fn each_parameter_problem_has_its_own_words() {
    use ParamProblem::*;
    assert_distinct_messages(&[
        StartNotFinite,
        StartOutOfBounds,
        StartOffGrid,
        InvalidStep,
        InvalidBounds,
        LogScaleReachesZero,
        InvalidResolution,
        InvalidMaxMove,
        MaxMoveTooSmall,
    ]);
}

#[test]
fn each_error_has_its_own_words() {
    use MetricError::*;
    use SnapshotError::*;
    assert_distinct_messages(&[
        ConfigError::InvalidTarget,
        ConfigError::InvalidNoise,
        ConfigError::InvalidTolerance,
    ]);
    assert_distinct_messages(&[ReplyError::Stale, ReplyError::Done]);
    assert_distinct_messages(&[NotFinite, NotSymmetric, NotPositiveDefinite]);
    assert_distinct_messages(&[
        BufferTooSmall,
        NotConfigured,
        Erased,
        NotASnapshot,
        Truncated,
        Damaged,
        NewerVersion,
        OtherFloat,
        OtherDimension,
        OtherMethod,
        OtherGoal,
        InvalidState,
    ]);
}

#[test]
fn a_status_can_be_aligned_in_a_table() {
    assert_eq!(format!("{:>6}|", Status::Flat), "  flat|");
}

fn debug_text<M: Method>() -> String {
    let mut optimizer = Optimizer::new(config(&[Param::new(1.25)]).method::<M>()).unwrap();
    optimizer.tell(-77.5);
    format!("{optimizer:?}")
}

#[test]
fn debug_shows_the_point_and_its_value() {
    for text in [debug_text::<Adaptive>(), debug_text::<OnePlusOneEs>()] {
        assert!(text.contains("1.25") && text.contains("-77.5"), "{text}");
    }
}
