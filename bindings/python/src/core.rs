//! The class that Python sees. Its calls are those of `vmrp::Optimizer`, without the padding.

use pyo3::prelude::*;
use vmrp::{Finding, QueryId, SnapshotInfo};

use crate::capacity::{Capacity, Shape};
use crate::declaration::{Declaration, DeclaredParam, Settings};
use crate::error::{Labels, ReplyError, SnapshotError, invalid, raise};
use crate::padding::trim;
use crate::run::{Answer, Asked, Readings, Run};
use crate::variant::Model;

/// The id, the point and the purpose.
type QueryFields = (u64, Vec<f64>, String);
/// The point, the value and its standard error.
type SolutionFields = (Vec<f64>, Option<f64>, Option<f64>);
/// The kind, the noun and the index of its subject, and the text.
type FindingFields = (&'static str, Option<(&'static str, usize)>, String);
/// Whether the experiment failed, and the solution's value after it.
type Outcome = (bool, Option<f64>);

#[pyclass(module = "vmrp._native")]
pub struct Core {
    run: Box<dyn Run>,
    capacity: &'static Capacity,
    shape: Shape,
    labels: Labels,
}

#[pymethods]
impl Core {
    #[new]
    fn new(
        shape: Shape,
        labels: Labels,
        params: Vec<DeclaredParam>,
        settings: Settings,
    ) -> PyResult<Self> {
        let capacity = Capacity::holding(shape)?;
        let mut core = Self { run: capacity.with_stack(capacity.empty), capacity, shape, labels };
        core.reconfigure(params, settings)?;
        Ok(core)
    }

    fn ask(&self) -> QueryFields {
        self.query(self.run.ask())
    }

    fn open_queries(&self) -> Vec<QueryFields> {
        self.run.open_queries().into_iter().map(|asked| self.query(asked)).collect()
    }

    fn ask_another(&mut self) -> PyResult<Option<QueryFields>> {
        let asked = self.call_model("ask_another", |model| model.ask_another())?;
        Ok(asked.map(|asked| self.query(asked)))
    }

    fn withdraw(&mut self, id: u64) -> PyResult<()> {
        self.call_model("withdraw", |model| model.withdraw(QueryId::from_bits(id)))?
            .map_err(raise::<ReplyError>)
    }

    /// Answers the query of this `id`, or else the oldest, and returns it. `None` if the run is done.
    fn tell(
        &mut self,
        id: Option<u64>,
        readings: Readings,
    ) -> PyResult<Option<(QueryFields, Outcome)>> {
        let (id, failures) = (id.map(QueryId::from_bits), self.run.failures());
        let asked =
            self.run.open_queries().into_iter().find(|open| id.is_none_or(|id| open.id == id));
        self.call(|run| match id {
            Some(id) => run.tell_for(id, &readings),
            None => Ok(run.tell(&readings)),
        })
        .map_err(raise::<ReplyError>)?;
        Ok(asked.map(|asked| (self.query(asked), self.outcome(failures))))
    }

    fn tell_at(&mut self, point: Vec<f64>, readings: Readings) -> PyResult<Outcome> {
        let failures = self.run.failures();
        self.call(|run| run.tell_at(&point, &readings))
            .map_err(|error| self.labels.point_error(error))?;
        Ok(self.outcome(failures))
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

    fn noise(&self) -> f64 {
        self.run.noise()
    }

    fn solution(&self) -> SolutionFields {
        self.answer(self.run.solution())
    }

    fn best_sample(&self) -> SolutionFields {
        self.answer(self.run.best_sample())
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

    fn report(&mut self) -> (SolutionFields, Vec<FindingFields>) {
        let (start, findings) = self.call(|run| run.report());
        (self.answer(start), findings.into_iter().map(finding_fields).collect())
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
        let readings = [self.shape.residuals, self.shape.limits];
        self.call(|run| run.reconfigure(&Declaration { params, readings, settings }))
            .map_err(|error| self.labels.config_error(error))
    }

    fn save(&mut self) -> PyResult<Vec<u8>> {
        self.call(|run| run.save()).map_err(raise::<SnapshotError>)
    }

    fn restore(&mut self, bytes: &[u8]) -> PyResult<()> {
        self.call(|run| run.restore(bytes))
            .map_err(|error| self.labels.snapshot_error(error, bytes))
    }

    fn carry_over(&mut self, bytes: &[u8]) -> PyResult<()> {
        self.call(|run| run.carry_over(bytes))
            .map_err(|error| self.labels.snapshot_error(error, bytes))
    }
}

impl Core {
    /// For calls that may hold more than a few vectors.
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

    fn outcome(&self, failures_before: u64) -> Outcome {
        (self.run.failures() > failures_before, self.run.solution().value)
    }

    fn query(&self, Asked { id, point, purpose }: Asked) -> QueryFields {
        (id.to_bits(), trim(point, self.shape.parameters), purpose.to_string())
    }

    fn answer(&self, Answer { point, value, std_error }: Answer) -> SolutionFields {
        (trim(point, self.shape.parameters), value, std_error)
    }
}

fn finding_fields(finding: Finding) -> FindingFields {
    let (kind, subject) = match finding {
        Finding::NoEffect { index, .. } => ("no effect", Some(("parameter", index))),
        Finding::OnBound { index, .. } => ("on bound", Some(("parameter", index))),
        Finding::Unresolved { index, .. } => ("unresolved", Some(("parameter", index))),
        Finding::LimitInTheWay { index, .. } => ("limit in the way", Some(("limit", index))),
        Finding::WildResiduals { index, .. } => ("wild residuals", Some(("residual", index))),
        Finding::Lag => ("lag", None),
        Finding::Drift => ("drift", None),
        Finding::Frozen => ("frozen", None),
        Finding::NoSignal => ("no signal", None),
        Finding::TargetOutOfReach => ("target out of reach", None),
        _ => ("other", None),
    };
    (kind, subject, finding.to_string())
}

/// Where the snapshot that `bytes` begin with ends.
#[pyfunction]
pub fn snapshot_length(bytes: &[u8]) -> PyResult<usize> {
    SnapshotInfo::of(bytes).map(|info| info.length()).map_err(raise::<SnapshotError>)
}
