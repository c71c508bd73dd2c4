//! Makes the calls, and remembers what it takes to judge their results.

use vmrp::{QueryId, ReplyError, SnapshotError, Status};

use crate::call::Call;
use crate::cost::Cost;
use crate::forgery::Forgery;
use crate::invariants::{check_learned, check_move, check_reply, check_view};
use crate::setup::{Setup, Shape};
use crate::subject::{self, Matrix, Point, Subject, View};

pub struct Referee {
    shape: Shape,
    subject: Box<dyn Subject>,
    /// Restored from the subject at the last power cycle, and given the same calls since.
    twin: Option<Box<dyn Subject>>,
    /// `None` while the optimizer is empty.
    setup: Option<Setup>,
    /// `None` for no limit, or when a forgery has hidden it.
    budget: Option<u64>,
    /// The last query of a running optimizer. The solution given once done is not an experiment.
    experiment: Option<Point>,
    /// The run descends from a forged snapshot.
    forged: bool,
    last_value: f64,
    view: View,
}

impl Referee {
    pub fn new(shape: Shape) -> Self {
        let subject = subject::empty(shape);
        let view = subject.view();
        assert_eq!(view.status, Status::NotConfigured);
        let (twin, setup, budget, experiment) = (None, None, None, None);
        Self {
            shape,
            subject,
            twin,
            setup,
            budget,
            experiment,
            forged: false,
            last_value: 0.0,
            view,
        }
    }

    pub fn make(&mut self, call: &Call) {
        match call {
            Call::Tell(value) => self.tell(*value),
            Call::Tie { roundings } => {
                let error = f64::from(*roundings) * self.shape.width.epsilon();
                self.tell(self.last_value * (1.0 + error));
            }
            Call::TellFor { offset, value } => self.tell_for(*offset, *value),
            Call::Evaluate { cost, evaluations } => self.evaluate(cost, *evaluations),
            Call::Run { cost, evaluations } => self.run(cost, *evaluations),
            Call::SetBudget(budget) => self.set_budget(*budget),
            Call::SetMetric(metric) => self.set_metric(metric),
            Call::SetLearning(learning) => self.both(|subject| subject.set_learning(*learning)),
            Call::Reset(setup) => self.reset(setup),
            Call::PowerCycle => self.twin = self.restored(),
            Call::SaveInto { length } => self.save_into(*length),
            Call::Restore(forgery) => self.restore(forgery),
        }
        self.check_cheaply();
        self.check_fully();
    }

    fn tell(&mut self, value: f64) {
        self.reply(value, |subject, value| subject.tell(value));
    }

    fn tell_for(&mut self, offset: i8, value: f64) {
        let id = QueryId::from_bits(self.view.id.to_bits().wrapping_add_signed(offset.into()));
        let is_done = self.view.status.is_done();
        if is_done || offset != 0 {
            let error = self.attempt(|subject| subject.tell_for(id, value));
            assert_eq!(error, Err(if is_done { ReplyError::Done } else { ReplyError::Stale }));
        } else {
            self.reply(value, |subject, value| subject.tell_for(id, value).unwrap());
        }
    }

    fn reply(&mut self, value: f64, tell: impl Fn(&mut dyn Subject, f64) -> Status) {
        let (before, value) = (self.view, self.shape.width.round(value));
        let status = self.both(|subject| tell(subject, value));
        self.last_value = value;
        self.check_cheaply();
        assert_eq!(status, self.view.status);
        match &self.setup {
            Some(setup) if !before.status.is_done() => {
                check_reply(&before, value, &self.view, setup)
            }
            _ => assert_eq!(self.view, before, "a value told once done changed something"),
        }
    }

    fn evaluate(&mut self, cost: &Cost, evaluations: u64) {
        for _ in 0..evaluations {
            if !self.view.status.is_done() {
                let point = &self.view.query[..self.shape.dimension];
                self.tell(cost.at(point, self.view.evaluations));
            }
        }
    }

    /// `run` must end where a loop of `ask` and `tell` does.
    fn run(&mut self, cost: &Cost, evaluations: u64) {
        self.set_budget(self.view.evaluations.saturating_add(evaluations));
        let (mut runner, mut count) = (self.subject.duplicate(), self.view.evaluations..=u64::MAX);
        runner.run(&mut |point| cost.at(&point[..self.shape.dimension], count.next().unwrap()));
        self.evaluate(cost, evaluations);
        assert_eq!(runner.view(), self.view, "`run` differs from a loop");
    }

    fn set_budget(&mut self, budget: u64) {
        self.both(|subject| subject.set_budget(budget));
        self.budget = Some(budget);
        self.check_cheaply();
    }

    fn set_metric(&mut self, metric: &Matrix) {
        let _ = self.attempt(|subject| subject.set_metric(metric));
        assert_eq!(self.subject.view(), self.view, "a new metric changed the open query");
    }

    fn reset(&mut self, setup: &Setup) {
        if self.attempt(|subject| subject.reset(setup)).is_ok() {
            let query = self.subject.view().query;
            for (first, param) in query.iter().zip(&setup.params) {
                assert_eq!(first.to_bits(), param.start.to_bits(), "the first query is the start");
            }
            (self.setup, self.budget, self.experiment) = (Some(setup.clone()), setup.budget, None);
            self.forged = false;
        }
    }

    fn save_into(&self, length: usize) {
        let size = self.subject.snapshot_size();
        let expected = match self.setup {
            None => Err(SnapshotError::NotConfigured),
            Some(_) if length < size => Err(SnapshotError::BufferTooSmall),
            Some(_) => Ok(size),
        };
        assert_eq!(self.subject.save(&mut vec![0; length]), expected);
    }

    fn restore(&mut self, forgery: &Forgery) {
        let bytes = forgery.apply(self.subject.snapshot());
        if self.attempt(|subject| subject.restore(&bytes)).is_ok() {
            (self.budget, self.experiment, self.forged) = (None, None, true);
        }
    }

    /// The subject as it is after a loss of power. Every real state must be accepted.
    fn restored(&self) -> Option<Box<dyn Subject>> {
        let (mut restored, bytes) = (subject::empty(self.shape), self.subject.snapshot());
        restored.reset(self.setup.as_ref()?).unwrap();
        // A forged factor may lie just under its limit, and pass it. To clamp each update of the
        // factor would slow every real run, where it stays near 1.
        let may_pass_a_limit = self.forged && self.shape.method == "Adaptive";
        match restored.restore(&bytes) {
            Err(SnapshotError::InvalidState) if may_pass_a_limit => return None,
            result => result.expect("an optimizer's own snapshot was refused"),
        }
        assert!(restored.snapshot() == bytes, "save and restore changed the snapshot");
        Some(restored)
    }

    fn both<R: PartialEq>(&mut self, call: impl Fn(&mut dyn Subject) -> R) -> R {
        let result = call(self.subject.as_mut());
        if let Some(twin) = &mut self.twin {
            assert!(call(twin.as_mut()) == result, "the restored twin answered otherwise");
        }
        result
    }

    /// Makes a call that may be refused, and then must change nothing.
    fn attempt<V: PartialEq, E: PartialEq + std::error::Error>(
        &mut self,
        call: impl Fn(&mut dyn Subject) -> Result<V, E>,
    ) -> Result<V, E> {
        let before = self.subject.snapshot();
        self.both(call).inspect_err(|error| {
            assert!(!error.to_string().is_empty(), "{error:?} has no message");
            assert!(self.subject.snapshot() == before, "a refused call changed something: {error}");
        })
    }

    /// After every value.
    fn check_cheaply(&mut self) {
        let view = self.both(|subject| subject.view());
        self.view = view;
        let Some(setup) = &self.setup else { return };
        check_view(&view, setup, self.shape.width);
        if !view.status.is_done() {
            assert!(self.budget.is_none_or(|budget| view.evaluations < budget), "over budget");
            if let Some(last) = self.experiment.replace(view.query) {
                check_move(&last, &view.query, setup, self.shape.width);
            }
        }
    }

    /// After every call.
    fn check_fully(&mut self) {
        let learned = self.subject.learned();
        check_learned(&learned);
        if let Some(restored) = self.restored() {
            assert_eq!(restored.view(), self.view, "save and restore changed an answer");
            assert_eq!(restored.learned(), learned, "save and restore changed the metric");
        }
    }
}
