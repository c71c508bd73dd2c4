//! The run that the tests save. The fixtures hold `params`, `cost` and `readings`, so those
//! never change.

use std::array::from_fn;

use vmrp::{Config, Optimizer, Param, SnapshotError};

use crate::kind::{Kind, Real};

pub const N: usize = 5;
pub const OPTIMUM: [f64; N] = [3.0, 0.5, 20.0, 13.0, -1.0];
pub const CAPPED: usize = 3;
pub const MAX_MOVE: f64 = 2.0;

pub type Matrix<T> = [[T; N]; N];
pub type Tuner<T, M, const R: usize = 0, const L: usize = 0> = Optimizer<T, N, M, R, L>;

/// Every setting occurs. The fixed parameter is not last, so that coordinates and points differ.
pub fn params<T: Real>() -> [Param<T>; N] {
    let x = T::narrow;
    [
        Param::new(x(1.0)).bounds(x(0.0), x(4.0)),
        Param::new(x(0.5)).bounds(x(0.5), x(0.5)),
        Param::new(x(5.0)).log_scale().bounds(x(0.1), x(f64::INFINITY)),
        Param::new(x(10.0)).step(x(2.0)).resolution(x(0.25)).max_move(x(MAX_MOVE)),
        Param::new(x(2.0)).step(x(1.0)),
    ]
}

/// Its minimum is 0, at `OPTIMUM`.
pub fn cost<T: Real>(point: &[T; N]) -> f64 {
    let [a, _, b, c, d] = from_fn(|i| point[i].into() - OPTIMUM[i]);
    a * a + 4.0 * (a + d).powi(2) + (b / 10.0).powi(2) + (c / 2.0).powi(2)
}

/// `cost`, with `R` of its terms as residuals. The first limit raises the minimum to ¼.
pub fn readings<T: Real, const R: usize, const L: usize>(
    point: &[T; N],
    noise: f64,
) -> (T, [T; R], [T; L]) {
    let [a, _, b, c, d] = from_fn(|i| point[i].into() - OPTIMUM[i]);
    let (residuals, limits) = ([a, 2.0 * (a + d), b / 10.0], [a + 0.5, c - 20.0]);
    let rest = if R == 0 { cost(point) } else { (c / 2.0).powi(2) };
    let read = |reading: f64| T::narrow(reading + noise);
    (read(rest), from_fn(|i| read(residuals[i])), from_fn(|i| read(limits[i])))
}

pub fn config<T: Real, M: Kind>() -> Config<T, N, M> {
    Config::new(params()).method()
}

pub fn start<T: Real, M: Kind>(config: Config<T, N, M>) -> Tuner<T, M> {
    let mut metric = from_fn(|i| from_fn(|j| if i == j { 1.0 } else { 0.0 }));
    (metric[0][4], metric[4][0], metric[2][2]) = (-0.75, -0.75, 8.0);
    let mut optimizer = Optimizer::new(config).unwrap();
    M::offer_metric(&mut optimizer, &metric.map(|row| row.map(T::narrow)));
    optimizer
}

/// As firmware has it after a reset: the parameters, and nothing of the run.
pub fn fresh<T: Real, M: Kind>() -> Tuner<T, M> {
    Optimizer::new(config()).unwrap()
}

/// Well under way, with one failure, a target and a budget.
pub fn under_way<T: Real, M: Kind>() -> Tuner<T, M> {
    let mut optimizer = start(config().seed(7).budget(100_000).target(T::narrow(-1.0)));
    evaluate(&mut optimizer, 20);
    optimizer.tell(T::narrow(f64::NAN));
    evaluate(&mut optimizer, 30);
    assert!(!optimizer.status().is_done());
    optimizer
}

pub fn evaluate<T: Real, M: Kind, const R: usize, const L: usize>(
    optimizer: &mut Tuner<T, M, R, L>,
    evaluations: usize,
) {
    for _ in 0..evaluations {
        let (cost, residuals, limits) = readings(optimizer.ask().point(), 0.0);
        optimizer.tell_readings(cost, &residuals, &limits);
    }
}

#[track_caller]
pub fn assert_converges<T: Real, M: Kind, const R: usize, const L: usize>(
    mut optimizer: Tuner<T, M, R, L>,
) {
    // Against a limit the search polishes for long before it tries the next cell of the grid.
    evaluate(&mut optimizer, if L > 0 { 10_000 } else { 3000 });
    let gap = cost(optimizer.solution().point()) - if L > 0 { 0.25 } else { 0.0 };
    assert!(gap.abs() < 1e-4, "{}: {:?}", optimizer.status(), optimizer.solution());
}

pub fn save<T: Real, M: Kind, const R: usize, const L: usize>(
    optimizer: &Tuner<T, M, R, L>,
) -> Vec<u8> {
    let mut bytes = vec![0; Tuner::<T, M, R, L>::SNAPSHOT_SIZE];
    assert_eq!(optimizer.save(&mut bytes), Ok(bytes.len()));
    bytes
}

pub fn restored<T: Real, M: Kind>(bytes: &[u8]) -> Tuner<T, M> {
    let mut optimizer = fresh();
    optimizer.restore(bytes).unwrap();
    optimizer
}

/// Why `bytes` are refused. `Debug` shows that no field has changed, saved or not.
#[track_caller]
pub fn refusal<T: Real, M: Kind, const R: usize, const L: usize>(
    mut optimizer: Tuner<T, M, R, L>,
    bytes: &[u8],
) -> SnapshotError {
    let before = format!("{optimizer:?}");
    let error = optimizer.restore(bytes).expect_err("the bytes were accepted");
    assert_eq!(format!("{optimizer:?}"), before, "{error}, yet the optimizer changed");
    error
}
