//! The class that Python sees. Its calls are those of `vmrp::Optimizer`, without the padding.

use pyo3::prelude::*;
use vmrp::{Finding, QueryId};

use crate::capacity::{Capacity, Shape};
use crate::declaration::{Declaration, DeclaredParam, Settings};
use crate::error::{ReplyError, SnapshotError, invalid, raise};
use crate::padding::{is_idle, trim};
use crate::run::{Answer, Asked, Readings, Run};
use crate::variant::Model;

/// The id, the point and the purpose.
type QueryFields = (u64, Vec<f64>, String);
/// The point, the value and its standard error.
type SolutionFields = (Vec<f64>, Option<f64>, Option<f64>);
/// The kind, the index of the parameter or limit, and the text.
type FindingFields = (&'static str, Option<usize>, String);

#[pyclass(module = "vmrp._native")]
pub struct Core {
    run: Box<dyn Run>,
    capacity: &'static Capacity,
    shape: Shape,
}

#[pymethods]
impl Core {
    #[new]
    fn new(shape: Shape, params: Vec<DeclaredParam>, settings: Settings) -> PyResult<Self> {
        let capacity = Capacity::holding(shape)?;
        let mut core = Self { run: capacity.with_stack(capacity.empty), capacity, shape };
        core.reconfigure(params, settings)?;
        Ok(core)
    }

    fn ask(&mut self) -> QueryFields {
        let asked = self.call(|run| run.ask());
        self.query(asked)
    }

    fn ask_another(&mut self) -> PyResult<Option<QueryFields>> {
        let asked = self.call_model("ask_another", |model| model.ask_another())?;
        Ok(asked.map(|asked| self.query(asked)))
    }

    fn withdraw(&mut self, id: u64) -> PyResult<()> {
        self.call_model("withdraw", |model| model.withdraw(QueryId::from_bits(id)))?
            .map_err(raise::<ReplyError>)
    }

    fn tell(&mut self, readings: Readings) {
        self.call(|run| run.tell(&readings));
    }

    fn tell_for(&mut self, id: u64, readings: Readings) -> PyResult<()> {
        let told = self.call(|run| run.tell_for(QueryId::from_bits(id), &readings));
        told.map(drop).map_err(raise::<ReplyError>)
    }

    fn tell_at(&mut self, point: Vec<f64>, readings: Readings) -> PyResult<()> {
        self.call(|run| run.tell_at(&point, &readings)).map(drop).map_err(invalid)
    }

    fn status(&self) -> String {
        self.run.status().to_string()
    }

    fn evaluations(&self) -> u64 {
        self.run.evaluations()
    }

    fn failures(&self) -> u64 {
        self.run.failures()
    }

    fn restarts(&self) -> u64 {
        self.run.restarts()
    }

    fn noise(&mut self) -> f64 {
        self.call(|run| run.noise())
    }

    fn solution(&mut self) -> SolutionFields {
        let answer = self.call(|run| run.solution());
        self.answer(answer)
    }

    fn best_sample(&mut self) -> SolutionFields {
        let answer = self.call(|run| run.best_sample());
        self.answer(answer)
    }

    fn residuals(&mut self) -> Option<Vec<f64>> {
        Some(trim(self.call(|run| run.residuals())?, self.shape.residuals))
    }

    fn limits(&mut self) -> Option<Vec<f64>> {
        Some(trim(self.call(|run| run.limits())?, self.shape.limits))
    }

    fn prices(&mut self) -> Option<Vec<f64>> {
        Some(trim(self.call(|run| run.prices())?, self.shape.limits))
    }

    fn metric(&mut self) -> Option<Vec<Vec<f64>>> {
        let n = self.shape.parameters;
        let rows = trim(self.call(|run| run.metric())?, n);
        Some(rows.into_iter().map(|row| trim(row, n)).collect())
    }

    fn sensitivity(&mut self) -> Option<Vec<f64>> {
        Some(trim(self.call(|run| run.sensitivity())?, self.shape.parameters))
    }

    fn uncertainty(&mut self) -> PyResult<Option<Vec<f64>>> {
        let errors = self.call_model("uncertainty", |model| model.uncertainty())?;
        Ok(errors.map(|errors| trim(errors, self.shape.parameters)))
    }

    fn remaining_gain(&mut self) -> PyResult<Option<f64>> {
        self.call_model("remaining_gain", |model| model.remaining_gain())
    }

    fn predict(&mut self, point: Vec<f64>) -> PyResult<Option<(f64, f64)>> {
        self.call_model("predict", |model| model.predict(&point))
    }

    fn report(&mut self) -> (String, Vec<FindingFields>) {
        let (text, findings) = self.call(|run| run.report());
        (text, findings.into_iter().map(finding_fields).collect())
    }

    fn set_budget(&mut self, evaluations: u64) {
        self.call(|run| run.set_budget(evaluations));
    }

    fn plant_changed(&mut self) {
        self.call(|run| run.plant_changed());
    }

    fn next_unit(&mut self) -> PyResult<()> {
        self.call_model("next_unit", |model| model.next_unit())
    }

    fn reconfigure(&mut self, params: Vec<DeclaredParam>, settings: Settings) -> PyResult<()> {
        if settings.tolerance.is_some() {
            self.call_model("tolerance", |_| ())?;
        }
        self.call(|run| run.reconfigure(&Declaration { params, settings })).map_err(invalid)
    }

    fn save(&mut self) -> PyResult<Vec<u8>> {
        self.call(|run| run.save()).map_err(raise::<SnapshotError>)
    }

    fn restore(&mut self, bytes: &[u8]) -> PyResult<()> {
        self.open(|run| run.restore(bytes))
    }

    fn carry_over(&mut self, bytes: &[u8]) -> PyResult<()> {
        self.open(|run| run.carry_over(bytes))
    }
}

impl Core {
    fn call<Output>(&mut self, call: impl FnOnce(&mut dyn Run) -> Output) -> Output {
        self.capacity.with_stack(|| call(&mut *self.run))
    }

    fn call_model<Output>(
        &mut self,
        name: &str,
        call: impl FnOnce(&mut dyn Model) -> Output,
    ) -> PyResult<Output> {
        self.call(|run| run.model().map(call))
            .ok_or_else(|| invalid(format!("{name} needs the adaptive method, not the lean one")))
    }

    /// The library accepts as many readings as the capacity holds, which may be more than declared.
    fn open(
        &mut self,
        read: impl FnOnce(&mut dyn Run) -> Result<(), vmrp::SnapshotError>,
    ) -> PyResult<()> {
        let shape = self.shape;
        let opened = self.call(|run| {
            let mut trial = run.duplicate();
            read(&mut *trial)?;
            match trial.residuals().zip(trial.limits()) {
                Some((residuals, limits))
                    if !is_idle(&residuals[shape.residuals..], &limits[shape.limits..]) =>
                {
                    Err(vmrp::SnapshotError::OtherReadings)
                }
                _ => Ok(trial),
            }
        });
        self.run = opened.map_err(raise::<SnapshotError>)?;
        Ok(())
    }

    fn query(&self, Asked { id, point, purpose }: Asked) -> QueryFields {
        (id.to_bits(), trim(point, self.shape.parameters), purpose.to_string())
    }

    fn answer(&self, Answer { point, value, std_error }: Answer) -> SolutionFields {
        (trim(point, self.shape.parameters), value, std_error)
    }
}

fn finding_fields(finding: Finding) -> FindingFields {
    let (kind, index) = match finding {
        Finding::NoEffect { index, .. } => ("no effect", Some(index)),
        Finding::OnBound { index, .. } => ("on bound", Some(index)),
        Finding::LimitInTheWay { index, .. } => ("limit in the way", Some(index)),
        Finding::Lag => ("lag", None),
        Finding::Drift => ("drift", None),
        Finding::Frozen => ("frozen", None),
        Finding::TargetOutOfReach => ("target out of reach", None),
        _ => ("other", None),
    };
    (kind, index, finding.to_string())
}
