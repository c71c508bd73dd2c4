//! Turns a fuzzer's bytes into calls on an optimizer, and checks its promises after each one.

mod call;
mod change;
mod cost;
mod forgery;
mod format1;
mod format2;
mod invariants;
mod number;
mod outcome;
mod referee;
mod setup;
mod subject;

use arbitrary::{Arbitrary, Result, Unstructured};

use crate::call::Call;
use crate::forgery::Forgery;
use crate::referee::Referee;
use crate::setup::{Setup, Shape};

/// A longer list only slows the fuzzer: one call can make hundreds of evaluations.
const MOST_CALLS: usize = 48;
/// Leaves most of the input for the forgery and what follows it.
const MOST_CALLS_BEFORE_FORGERY: usize = 4;

/// A configuration, and calls to make.
#[derive(Debug)]
pub struct Scenario {
    shape: Shape,
    setup: Setup,
    calls: Vec<Call>,
}

/// A scenario with the opening of a forged snapshot among its calls.
#[derive(Debug)]
pub struct ForgedScenario(Scenario);

impl Scenario {
    /// Panics if the optimizer does, or breaks a promise.
    pub fn play(&self) {
        let mut referee = Referee::new(self.shape);
        referee.make(&Call::Reset(self.setup.clone()));
        self.calls.iter().for_each(|call| referee.make(call));
    }

    fn draw(input: &mut Unstructured, most_calls: usize) -> Result<Self> {
        let shape = Shape::draw(input)?;
        let mut scenario = Self { shape, setup: Setup::draw(input, shape)?, calls: Vec::new() };
        scenario.draw_calls(input, most_calls)?;
        Ok(scenario)
    }

    fn draw_calls(&mut self, input: &mut Unstructured, most: usize) -> Result<()> {
        for _ in 0..most {
            if !input.is_empty() {
                self.calls.push(Call::draw(input, self.shape)?);
            }
        }
        Ok(())
    }
}

impl ForgedScenario {
    /// Panics if the optimizer does, or breaks a promise.
    pub fn play(&self) {
        self.0.play();
    }
}

impl Arbitrary<'_> for Scenario {
    fn arbitrary(input: &mut Unstructured) -> Result<Self> {
        Self::draw(input, MOST_CALLS)
    }
}

impl Arbitrary<'_> for ForgedScenario {
    fn arbitrary(input: &mut Unstructured) -> Result<Self> {
        let before = input.int_in_range(0..=MOST_CALLS_BEFORE_FORGERY)?;
        let mut scenario = Scenario::draw(input, before)?;
        let forgery = Forgery::draw(input, scenario.shape)?;
        // Under any others, only `carry_over` would open it.
        if forgery.is_of_format_2() && input.ratio(3, 4)? {
            scenario.setup = format2::declarations(&scenario.setup, scenario.shape);
        }
        scenario.calls.push(Call::Open(forgery));
        scenario.draw_calls(input, MOST_CALLS)?;
        Ok(Self(scenario))
    }
}
