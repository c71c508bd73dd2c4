//! `vmrp::Duel` as a class for Python, without the padding.

use pyo3::prelude::*;
use vmrp::method::Adaptive;
use vmrp::{ConfigError, Duel, QueryId, Status, Winner};

use crate::capacity::with_stack;
use crate::declaration::{Declaration, DeclaredParam, Settings};
use crate::error::{Labels, ReplyError, SnapshotError, invalid, raise};
use crate::padding::{Real, trim, widen};

/// The capacities in parameters.
const FEW: usize = 16;
const MOST: usize = 128;

/// The id and the two points.
type PairFields = (u64, Vec<f64>, Vec<f64>);

/// A duel of any type. What it gives is still padded.
trait Contest: Send + Sync {
    fn reset(&mut self, declaration: &Declaration) -> Result<(), ConfigError>;
    fn ask(&self) -> PairFields;
    fn tell_for(&mut self, id: QueryId, winner: Winner) -> Result<Status, vmrp::ReplyError>;
    fn status(&self) -> Status;
    fn choices(&self) -> u64;
    fn solution(&self) -> Vec<f64>;
    fn set_budget(&mut self, choices: u64);
    fn save(&self) -> Result<Vec<u8>, vmrp::SnapshotError>;
    fn restore(&mut self, bytes: &[u8]) -> Result<(), vmrp::SnapshotError>;
}

impl<T: Real, const N: usize> Contest for Duel<T, N> {
    fn reset(&mut self, declaration: &Declaration) -> Result<(), ConfigError> {
        self.reset(&declaration.config::<T, N, Adaptive, 0, 0>())
    }

    fn ask(&self) -> PairFields {
        let pair = self.ask();
        (pair.id().to_bits(), widen(pair.first()), widen(pair.second()))
    }

    fn tell_for(&mut self, id: QueryId, winner: Winner) -> Result<Status, vmrp::ReplyError> {
        self.tell_for(id, winner)
    }

    fn status(&self) -> Status {
        self.status()
    }

    fn choices(&self) -> u64 {
        self.choices()
    }

    fn solution(&self) -> Vec<f64> {
        widen(self.solution().point())
    }

    fn set_budget(&mut self, choices: u64) {
        self.set_budget(choices);
    }

    fn save(&self) -> Result<Vec<u8>, vmrp::SnapshotError> {
        let mut bytes = vec![0; Self::SNAPSHOT_SIZE];
        let length = self.save(&mut bytes)?;
        Ok(trim(bytes, length))
    }

    fn restore(&mut self, bytes: &[u8]) -> Result<(), vmrp::SnapshotError> {
        self.restore(bytes)
    }
}

#[pyclass(module = "vmrp._native")]
pub struct DuelCore {
    duel: Box<dyn Contest>,
    parameters: usize,
    labels: Labels,
}

#[pymethods]
impl DuelCore {
    #[new]
    fn new(
        single: bool,
        labels: Labels,
        params: Vec<DeclaredParam>,
        settings: Settings,
    ) -> PyResult<Self> {
        let parameters = params.len();
        let empty: fn() -> Box<dyn Contest> = match (single, parameters) {
            (false, ..=FEW) => || Box::new(Duel::<f64, FEW>::empty()),
            (true, ..=FEW) => || Box::new(Duel::<f32, FEW>::empty()),
            (false, ..=MOST) => || Box::new(Duel::<f64, MOST>::empty()),
            (true, ..=MOST) => || Box::new(Duel::<f32, MOST>::empty()),
            _ => {
                return Err(invalid(format!(
                    "a duel takes at most {MOST} parameters, not {parameters}"
                )));
            }
        };
        let mut duel = call(empty);
        call(|| duel.reset(&Declaration { params, readings: [0; 2], settings }))
            .map_err(|error| labels.config_error(error))?;
        Ok(Self { duel, parameters, labels })
    }

    fn ask(&self) -> PairFields {
        let (id, first, second) = call(|| self.duel.ask());
        (id, trim(first, self.parameters), trim(second, self.parameters))
    }

    fn tell_for(&mut self, id: u64, #[pyo3(from_py_with = winner)] winner: Winner) -> PyResult<()> {
        call(|| self.duel.tell_for(QueryId::from_bits(id), winner))
            .map(drop)
            .map_err(raise::<ReplyError>)
    }

    fn status(&self) -> String {
        self.duel.status().to_string()
    }

    fn choices(&self) -> u64 {
        self.duel.choices()
    }

    fn solution(&self) -> Vec<f64> {
        trim(call(|| self.duel.solution()), self.parameters)
    }

    fn set_budget(&mut self, choices: u64) {
        self.duel.set_budget(choices);
    }

    fn save(&self) -> PyResult<Vec<u8>> {
        call(|| self.duel.save()).map_err(raise::<SnapshotError>)
    }

    fn restore(&mut self, bytes: &[u8]) -> PyResult<()> {
        call(|| self.duel.restore(bytes)).map_err(|error| self.labels.snapshot_error(error, bytes))
    }
}

fn call<Output>(call: impl FnOnce() -> Output) -> Output {
    with_stack(size_of::<Duel<f64, MOST>>(), call)
}

fn winner(name: &Bound<'_, PyAny>) -> PyResult<Winner> {
    match name.extract()? {
        "first" => Ok(Winner::First),
        "second" => Ok(Winner::Second),
        "neither" => Ok(Winner::Neither),
        other => Err(invalid(format!("no winner is named {other}"))),
    }
}
