//! A wrong setting is refused, with its place and its cause.

use vmrp::{ConfigError, ParamProblem};

use super::support::*;

#[track_caller]
fn assert_refused(cause: ParamProblem, params: &[Param<Real>]) {
    for &param in params {
        for place in 0..3 {
            let mut params = [Param::new(0.0); 3];
            params[place] = param;
            let error = Optimizer::new(config(&params)).expect_err(&format!("{param:?}"));
            let ConfigError::Param { index, problem, .. } = error else { panic!("{error}") };
            assert_eq!((index, problem), (place, cause), "{param:?}");
            assert_eq!(error.to_string(), format!("parameter {place}: {cause}"));
        }
    }
}

const NOT_FINITE: [Real; 3] = [Real::NAN, Real::INFINITY, Real::NEG_INFINITY];
const NOT_A_LENGTH: [Real; 5] = [0.0, -0.0, -1.0, Real::NAN, Real::INFINITY];
const ONE: Param<Real> = Param::new(1.0);

#[test]
fn refuses_a_start_outside_its_bounds() {
    let params = [
        Param::new(7.0).bounds(Real::NEG_INFINITY, 1.0),
        ONE.bounds(Real::next_up(1.0), 2.0),
        ONE.bounds(2.0, 2.0),
        ONE.bounds(Real::INFINITY, Real::INFINITY),
    ];
    assert_refused(ParamProblem::StartOutOfBounds, &params);
}

#[test]
fn refuses_a_start_that_is_not_finite() {
    assert_refused(ParamProblem::StartNotFinite, &NOT_FINITE.map(Param::new));
}

#[test]
fn refuses_a_step_that_is_not_a_length() {
    assert_refused(ParamProblem::InvalidStep, &NOT_A_LENGTH.map(|step| ONE.step(step)));
}

#[test]
fn refuses_crossed_or_nan_bounds() {
    let params = [ONE.bounds(2.0, 0.0), ONE.bounds(Real::NAN, 2.0), ONE.bounds(0.0, Real::NAN)];
    assert_refused(ParamProblem::InvalidBounds, &params);
}

#[test]
fn refuses_a_log_scale_that_reaches_zero() {
    let params = [ONE.bounds(0.0, 2.0), ONE.bounds(-1.0, 2.0), Param::new(0.0), Param::new(-1.0)];
    assert_refused(ParamProblem::LogScaleReachesZero, &params.map(Param::log_scale));
}

#[test]
fn refuses_an_impossible_grid() {
    assert_refused(ParamProblem::InvalidResolution, &NOT_A_LENGTH.map(|cell| ONE.resolution(cell)));
    let params = [ONE.resolution(0.3), Param::new(0.5).bounds(0.2, 0.8).resolution(1.0)];
    assert_refused(ParamProblem::StartOffGrid, &params);
}

#[test]
fn refuses_a_move_cap_that_allows_no_move() {
    let caps = [0.0, -1.0, Real::NAN];
    assert_refused(ParamProblem::InvalidMaxMove, &caps.map(|cap| ONE.max_move(cap)));
    let params = [ONE.resolution(1.0).max_move(0.9), Param::new(1e20).max_move(1.0)];
    assert_refused(ParamProblem::MaxMoveTooSmall, &params);
}

#[test]
fn refuses_a_meaningless_target_or_noise_hint() {
    for value in NOT_FINITE {
        assert_eq!(
            Optimizer::new(starting([0.0]).target(value)).err(),
            Some(ConfigError::InvalidTarget)
        );
        assert_eq!(
            Optimizer::new(starting([0.0]).noise(value)).err(),
            Some(ConfigError::InvalidNoise)
        );
    }
    assert_eq!(Optimizer::new(starting([0.0]).noise(-1.0)).err(), Some(ConfigError::InvalidNoise));
}

#[test]
fn accepts_a_decimal_start_on_a_decimal_grid() {
    for tenths in -1000..1000 {
        let start = tenths as Real / 10.0;
        let optimizer = Optimizer::new(config(&[Param::new(start).resolution(0.1)])).unwrap();
        assert_eq!(optimizer.ask().point()[0], start);
    }
}

#[test]
fn a_refused_reset_changes_nothing() {
    let mut run = Run::<2>::new(starting([-1.0, 2.0]), 0);
    run.advance(30, rosenbrock);
    let before = format!("{:?}", *run);
    assert!(run.reset(&starting([0.0, Real::NAN])).is_err());
    assert!(run.reset(&starting([0.0, 0.0]).noise(-1.0)).is_err());
    assert_eq!(format!("{:?}", *run), before);
}

#[test]
fn an_empty_optimizer_waits_for_its_configuration() {
    let mut optimizer = Tuner::empty();
    assert_eq!(optimizer.tell(1.0), Status::NotConfigured);
    assert_eq!((optimizer.evaluations(), optimizer.solution().value()), (0, None));
    optimizer.reset(&starting([3.0, 4.0])).unwrap();
    assert_eq!((optimizer.status(), head(optimizer.ask().point())), (Status::Running, [3.0, 4.0]));
}
