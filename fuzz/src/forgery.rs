//! Bytes that pass a snapshot's checksum, and may hold anything. Such a run may lie about its past,
//! so all that is required is that no call panics or hangs, and that every point is a setting.

use arbitrary::{Arbitrary, Result, Unstructured};
use kit::seal::seal;
use kit::setup::Setup;

use crate::call::Call;
use crate::invariants::check_point;
use crate::number::Width;
use crate::subject::{Opening, Subject};
use crate::{Scenario, frozen};

/// Somewhat more than the largest snapshot has.
const MOST_BYTES: usize = 8000;
/// Its offset in the header.
const REVISION: usize = 6;

/// A scenario, after some of whose calls a forged snapshot is opened.
#[derive(Debug)]
pub struct ForgedScenario {
    calls_before: usize,
    opening: Opening,
    /// One of the frozen snapshots, or else the run's own.
    frozen: Option<usize>,
    /// Bytes to write over it at each offset, and the length to cut or pad it to.
    edits: Vec<(usize, Vec<u8>)>,
    length: Option<usize>,
    scenario: Scenario,
}

impl Arbitrary<'_> for ForgedScenario {
    fn arbitrary(input: &mut Unstructured) -> Result<Self> {
        let (calls_before, source) = (input.int_in_range(0..=4)?, input.choose_index(6)?);
        let opening = *input.choose(&[Opening::Restore, Opening::CarryOver])?;
        let edits = (0..input.int_in_range(0..=8)?).map(|_| edit(input)).collect::<Result<_>>()?;
        let length = input.ratio(1, 8)?.then(|| input.int_in_range(0..=MOST_BYTES)).transpose()?;
        let (frozen, is_declared_alike) = (source.checked_sub(3), input.ratio(3, 4)?);
        let mut scenario: Scenario = input.arbitrary()?;
        if frozen.is_some() && is_declared_alike {
            scenario.setup = frozen::declarations(&scenario.setup, scenario.shape);
        }
        Ok(Self { calls_before, opening, frozen, edits, length, scenario })
    }
}

fn edit(input: &mut Unstructured) -> Result<(usize, Vec<u8>)> {
    let (offset, width) =
        (input.arbitrary::<u16>()?.into(), *input.choose(&[Width::F32, Width::F64])?);
    Ok(match input.int_in_range(0..=4)? {
        0 => (REVISION, vec![0xFF]),
        1 => (offset, vec![input.int_in_range(0..=8)?]),
        2 => (offset, vec![input.arbitrary()?; input.int_in_range(1..=64)?]),
        _ => (offset, width.bytes(width.draw(input)?).repeat(input.int_in_range(1..=5)?)),
    })
}

impl ForgedScenario {
    /// Panics if the optimizer does, or leaves its declarations.
    pub fn play(&self) {
        let Scenario { shape, setup, calls } = &self.scenario;
        let (mut run, mut setup) = ((shape.empty)(), setup.clone());
        let Ok(()) = run.reset(&setup) else { return };
        let (before, after) = calls.split_at(self.calls_before.min(calls.len()));
        before.iter().for_each(|call| self.make(call, run.as_mut(), &mut setup));
        let own = run.save();
        if run.open(self.opening, &self.forge(&own)).is_err() {
            return assert!(run.save() == own, "a refused snapshot changed something");
        }
        for call in [&Call::PowerCycle].into_iter().chain(after) {
            self.make(call, run.as_mut(), &mut setup);
            let (view, _) = (run.view(), run.learned());
            let points = [view.query, view.solution.point, view.best.point];
            points.iter().for_each(|point| check_point(point, &setup, shape.width));
        }
    }

    fn forge(&self, own: &[u8]) -> Vec<u8> {
        let frozen = self.frozen.map(|index| frozen::snapshots(self.scenario.shape)[index]);
        let mut bytes = frozen.unwrap_or(own).to_vec();
        for (offset, edit) in &self.edits {
            let offset = offset % bytes.len();
            bytes[offset..].iter_mut().zip(edit).for_each(|(old, new)| *old = *new);
        }
        bytes.resize(self.length.unwrap_or(bytes.len()), 0);
        seal(&mut bytes);
        bytes
    }

    fn make(&self, call: &Call, run: &mut dyn Subject, setup: &mut Setup) {
        let (shape, view) = (self.scenario.shape, run.view());
        match call {
            Call::Tell(told) | Call::TellFor { outcome: told, .. } => _ = run.tell(&told.reply()),
            Call::TellAt { place, outcome } => {
                _ = run.tell_at(&place.find(&view, setup, shape), &outcome.reply())
            }
            Call::Evaluate { cost, evaluations, .. } => {
                (0..*evaluations).for_each(|time| {
                    _ = run.tell(&cost.at(&run.view().query, time, shape).reply())
                });
            }
            Call::SetBudget(budget) => run.set_budget(*budget),
            Call::SetMetric(metric) => _ = run.set_metric(metric),
            Call::Reconfigure(change) | Call::Update(change) => {
                let changed = change.apply(setup, shape);
                if run.reconfigure(&changed).is_ok() {
                    *setup = changed;
                }
            }
            Call::PlantChanged => run.plant_changed(),
            Call::AskAnother => _ = run.ask_another(),
            Call::Withdraw { .. } => _ = run.withdraw(view.id),
            Call::NextUnit => run.next_unit(),
            _ => _ = run.open(Opening::Restore, &run.save()),
        }
    }
}
