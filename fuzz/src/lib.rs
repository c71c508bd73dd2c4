//! Turns a fuzzer's bytes into calls on an optimizer, and checks its promises after each one.

mod call;
mod change;
mod cost;
mod forgery;
mod frozen;
mod invariants;
mod number;
mod outcome;
mod referee;
mod setup;
mod subject;

use arbitrary::{Arbitrary, Result, Unstructured};
use kit::setup::Setup;

use crate::call::Call;
pub use crate::forgery::ForgedScenario;
use crate::referee::Referee;
use crate::setup::{Shape, draw_setup};

/// A longer list only slows the fuzzer: one call can make hundreds of evaluations.
const MOST_CALLS: usize = 48;

/// A configuration, and calls to make.
#[derive(Debug)]
pub struct Scenario {
    shape: Shape,
    setup: Setup,
    calls: Vec<Call>,
}

impl Scenario {
    /// Panics if the optimizer does, or breaks a promise.
    pub fn play(&self) {
        if let Some(mut referee) = Referee::new(self.shape, &self.setup) {
            self.calls.iter().for_each(|call| referee.make(call));
        }
    }
}

impl Arbitrary<'_> for Scenario {
    fn arbitrary(input: &mut Unstructured) -> Result<Self> {
        let shape = Shape::draw(input)?;
        let (setup, mut calls) = (draw_setup(input, shape)?, Vec::new());
        while calls.len() < MOST_CALLS && !input.is_empty() {
            calls.push(Call::draw(input, shape)?);
        }
        Ok(Self { shape, setup, calls })
    }
}
