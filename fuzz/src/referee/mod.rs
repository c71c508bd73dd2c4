//! Makes the calls, and remembers what it takes to judge their results.

mod edits;
mod history;
mod replies;

use std::collections::HashMap;

use kit::setup::Setup;
use vmrp::QueryId;

use self::history::History;
use crate::call::Call;
use crate::invariants::{check_learned, check_move, check_point, check_status, check_view};
use crate::outcome::Outcome;
use crate::setup::Shape;
use crate::subject::{Asked, Opening, Point, Subject, View};

pub struct Referee {
    shape: Shape,
    setup: Setup,
    subject: Box<dyn Subject>,
    /// Restored from the subject at the last power cycle, and given the same calls since.
    twin: Option<Box<dyn Subject>>,
    history: History,
    /// The point of each id that has been handed out in this run.
    asked: HashMap<QueryId, Point>,
    /// The plant has changed in this run, so the readings of a query may go unused.
    may_be_void: bool,
    last_told: Outcome,
    /// As they were before the present call.
    view: View,
    open: Vec<Asked>,
}

impl Referee {
    /// `None` if the configuration is refused.
    pub fn new(shape: Shape, setup: &Setup) -> Option<Self> {
        let mut subject = (shape.empty)();
        subject.reset(setup).ok()?;
        let mut referee = Self {
            shape,
            setup: setup.clone(),
            twin: None,
            history: History::default(),
            asked: HashMap::new(),
            may_be_void: false,
            last_told: Outcome::default(),
            view: subject.view(),
            open: Vec::new(),
            subject,
        };
        referee.make(&Call::Reset(setup.clone()));
        Some(referee)
    }

    pub fn make(&mut self, call: &Call) {
        let id_at = |offset: &i8| {
            QueryId::from_bits(self.view.id.to_bits().wrapping_add_signed((*offset).into()))
        };
        match call {
            Call::Tell(outcome) => self.tell(outcome),
            Call::Tie { roundings } => {
                let error = f64::from(*roundings) * self.shape.width.epsilon();
                self.tell(&self.last_told.map(|reading| reading * (1.0 + error)));
            }
            Call::TellFor { offset, outcome } => self.tell_for(id_at(offset), outcome),
            Call::TellAt { place, outcome } => self.tell_at(place, outcome),
            Call::Evaluate { cost, evaluations, benches } => {
                self.evaluate(cost, *evaluations, *benches)
            }
            Call::SetBudget(budget) => {
                self.both(|subject| subject.set_budget(*budget));
                self.setup.budget = Some(*budget);
            }
            Call::SetMetric(metric) => self.set_metric(metric),
            Call::SetLearning(learning) => self.both(|subject| subject.set_learning(*learning)),
            Call::Reset(setup) => self.reset(setup),
            Call::Reconfigure(change) => self.reconfigure(change, false),
            Call::Update(change) => self.reconfigure(change, true),
            Call::PlantChanged => self.plant_changed(),
            Call::AskAnother => _ = self.ask_another(),
            Call::Withdraw { offset } => self.withdraw(id_at(offset)),
            Call::NextUnit => self.next_unit(),
            Call::PowerCycle => self.twin = Some(self.restored()),
        }
        self.check_cheaply();
        let (learned, restored) = (self.subject.learned(), self.restored());
        check_learned(&learned);
        assert_eq!(restored.view(), self.view, "save and restore changed an answer");
        assert_eq!(restored.learned(), learned, "save and restore changed the metric");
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
        let before = self.subject.save();
        self.both(call).inspect_err(|error| {
            assert!(!error.to_string().is_empty(), "{error:?} has no message");
            assert!(self.subject.save() == before, "a refused call changed something: {error}");
        })
    }

    /// The subject as it is after a loss of power.
    fn restored(&self) -> Box<dyn Subject> {
        let mut restored = (self.shape.empty)();
        restored.reset(&self.setup).unwrap();
        restored.open(Opening::Restore, &self.subject.save()).expect("its own was refused");
        restored
    }

    /// Whether each query that was open before the present call still is.
    fn keeps_its_queries(&self) -> bool {
        let settings = |open: &[Asked]| Vec::from_iter(open.iter().map(|own| (own.id, own.point)));
        settings(&self.subject.open_queries()).starts_with(&settings(&self.open))
    }

    /// After every value.
    fn check_cheaply(&mut self) {
        (self.view, self.open) = self.both(|subject| (subject.view(), subject.open_queries()));
        let (view, setup, width) = (&self.view, &self.setup, self.shape.width);
        let oldest = (!view.status.is_done()).then(|| self.subject.ask());
        assert_eq!(self.open.first().copied(), oldest, "`ask` does not give the oldest");
        for Asked { id, point, .. } in &self.open {
            assert_eq!(self.asked.entry(*id).or_insert(*point), point, "{id:?} is used twice");
            check_point(point, setup, width);
        }
        check_view(view, setup, width);
        check_status(view, setup, width);
        self.history.check_solution(view, self.shape);
        let budget = setup.budget.filter(|_| !view.status.is_done());
        assert!(budget.is_none_or(|budget| view.evaluations < budget), "over budget");
        let moves = self.history.place.into_iter().flatten().zip(view.query);
        // New bounds that shut the last experiment out win over the cap.
        for ((from, to), param) in moves.zip(&setup.params) {
            if param.holds(from) {
                check_move(from, to, param, width);
            }
        }
    }
}
