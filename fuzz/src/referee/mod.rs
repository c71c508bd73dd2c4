//! Makes the calls, and remembers what it takes to judge their results.

mod benches;
mod edits;
mod history;
mod replies;
mod snapshots;

use vmrp::{QueryId, Status};

use self::history::History;
use crate::call::Call;
use crate::invariants::{check_learned, check_move, check_status, check_view};
use crate::outcome::Outcome;
use crate::setup::{Setup, Shape};
use crate::subject::{self, Asked, Subject, View};

pub struct Referee {
    shape: Shape,
    subject: Box<dyn Subject>,
    /// Restored from the subject at the last power cycle, and given the same calls since.
    twin: Option<Box<dyn Subject>>,
    /// `None` while the optimizer is empty.
    setup: Option<Setup>,
    /// The run descends from bytes that it did not write, so what it says of its past may be false.
    is_forged: bool,
    /// The budget, target and policy are those of such bytes, not of `setup`.
    has_forged_aims: bool,
    history: History,
    /// The oldest is first. Those of a run that is done count only if it goes on.
    open: Vec<Asked>,
    /// Those whose readings may go unused.
    void: Vec<QueryId>,
    /// So may those of the next query that `ask` gives, whose id is not known yet.
    is_oldest_void: bool,
    last_told: Outcome,
    view: View,
}

impl Referee {
    pub fn new(shape: Shape) -> Self {
        let subject = subject::empty(shape);
        let view = subject.view();
        assert_eq!(view.status, Status::NotConfigured);
        Self {
            shape,
            subject,
            twin: None,
            setup: None,
            is_forged: false,
            has_forged_aims: false,
            history: History::default(),
            open: Vec::new(),
            void: Vec::new(),
            is_oldest_void: false,
            last_told: Outcome::default(),
            view,
        }
    }

    pub fn make(&mut self, call: &Call) {
        match call {
            Call::Tell(outcome) => self.tell(outcome),
            Call::Tie { roundings } => {
                let error = f64::from(*roundings) * self.shape.width.epsilon();
                self.tell(&self.last_told.map(|reading| reading * (1.0 + error)));
            }
            Call::TellFor { offset, outcome } => self.tell_for(self.id_at(*offset), outcome),
            Call::TellAt { place, outcome } => self.tell_at(place, outcome),
            Call::Evaluate { cost, evaluations } => self.evaluate(cost, *evaluations),
            Call::Run { cost, evaluations } => self.run(cost, *evaluations),
            Call::SetBudget(budget) => self.set_budget(*budget),
            Call::SetMetric(metric) => self.set_metric(metric),
            Call::SetLearning(learning) => self.both(|subject| subject.set_learning(*learning)),
            Call::Reset(setup) => self.reset(setup),
            Call::Reconfigure(change) => self.reconfigure(change),
            Call::Update(change) => self.update(change),
            Call::PlantChanged => self.plant_changed(),
            Call::AskAnother => _ = self.ask_another(),
            Call::Withdraw { offset } => self.withdraw(*offset),
            Call::Share { cost, evaluations, benches } => self.share(cost, *evaluations, *benches),
            Call::NextUnit => self.next_unit(),
            Call::PowerCycle => self.twin = self.restored(),
            Call::SaveInto { length } => self.save_into(*length),
            Call::Open(forgery) => self.open(forgery),
        }
        self.check_cheaply();
        self.check_fully();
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
        if std::mem::replace(&mut self.view, view).status.is_done() && !view.status.is_done() {
            self.recount_open();
        }
        self.check_oldest();
        let Some(setup) = &self.setup else { return };
        check_view(&view, setup, self.shape.width);
        if !self.is_forged {
            check_status(&view, setup);
            self.history.check_solution(&view, self.shape);
        }
        let budget = setup.budget.filter(|_| !self.has_forged_aims && !view.status.is_done());
        assert!(budget.is_none_or(|budget| view.evaluations < budget), "over budget");
        let moves = self.history.place.into_iter().flatten().zip(view.query);
        // New bounds that shut the last experiment out win over the cap.
        for ((from, to), param) in moves.zip(&setup.params) {
            if param.holds(from) {
                check_move(from, to, param, self.shape.width);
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
