//! The run that the tests save. The fixtures hold `params` and `cost`, so those never change.

use std::array::from_fn;

use vmrp::{Config, Optimizer, Param, SnapshotError};

use crate::kind::{Kind, Real};

pub const N: usize = 5;
pub const OPTIMUM: [f64; N] = [3.0, 0.5, 20.0, 13.0, -1.0];
pub const CAPPED: usize = 3;
pub const MAX_MOVE: f64 = 2.0;

pub type Matrix<T> = [[T; N]; N];
pub type Tuner<T, M> = Optimizer<T, N, M>;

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

pub fn evaluate<T: Real, M: Kind>(optimizer: &mut Tuner<T, M>, evaluations: usize) {
    for _ in 0..evaluations {
        optimizer.tell(T::narrow(cost(optimizer.ask().point())));
    }
}

pub fn save<T: Real, M: Kind>(optimizer: &Tuner<T, M>) -> Vec<u8> {
    let mut bytes = vec![0; Tuner::<T, M>::SNAPSHOT_SIZE];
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
pub fn refusal<T: Real, M: Kind>(mut optimizer: Tuner<T, M>, bytes: &[u8]) -> SnapshotError {
    let before = format!("{optimizer:?}");
    let error = optimizer.restore(bytes).expect_err("the bytes were accepted");
    assert_eq!(format!("{optimizer:?}"), before, "{error}, yet the optimizer changed");
    error
}
