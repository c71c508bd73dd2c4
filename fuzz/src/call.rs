//! Everything that a user can do to an optimizer.

use arbitrary::{Result, Unstructured};

use crate::cost::Cost;
use crate::forgery::Forgery;
use crate::setup::{Setup, Shape};
use crate::subject::Matrix;

/// Enough for a run to stall, and few enough to keep the fuzzer quick.
const MOST_EVALUATIONS: u64 = 400;

#[derive(Debug)]
pub enum Call {
    Tell(f64),
    /// Tells the last value again, give or take some roundings.
    Tie {
        roundings: i8,
    },
    /// Replies with the open query's id plus an offset.
    TellFor {
        offset: i8,
        value: f64,
    },
    Evaluate {
        cost: Cost,
        evaluations: u64,
    },
    /// Allows so many more evaluations, and calls `run`.
    Run {
        cost: Cost,
        evaluations: u64,
    },
    SetBudget(u64),
    SetMetric(Matrix),
    SetLearning(bool),
    Reset(Setup),
    /// Saves, and restores into a twin that must agree with the original from then on.
    PowerCycle,
    SaveInto {
        length: usize,
    },
    Restore(Forgery),
}

impl Call {
    /// Any call but `Restore`.
    pub fn draw(input: &mut Unstructured, shape: Shape) -> Result<Self> {
        let width = shape.width;
        let count = |input: &mut Unstructured| input.int_in_range(0..=MOST_EVALUATIONS);
        Ok(match input.int_in_range(0..=15)? {
            0..=3 => Self::Tell(width.draw(input)?),
            4 => Self::Tie { roundings: 0 },
            5 => Self::Tie { roundings: input.arbitrary()? },
            6 => Self::TellFor { offset: input.int_in_range(-2..=1)?, value: width.draw(input)? },
            7 | 8 => Self::Evaluate { cost: Cost::draw(input, width)?, evaluations: count(input)? },
            9 => Self::Run { cost: Cost::draw(input, width)?, evaluations: count(input)? },
            10 => Self::SetBudget(if input.arbitrary()? { count(input)? } else { u64::MAX }),
            11 => Self::SetMetric(draw_matrix(input, shape)?),
            12 => Self::SetLearning(input.arbitrary()?),
            13 => Self::Reset(Setup::draw(input, shape)?),
            14 => Self::PowerCycle,
            _ => Self::SaveInto { length: input.int_in_range(0..=2000)? },
        })
    }
}

/// Entries sᵢsⱼρ off the diagonal and sᵢ² on it, which is often a metric; then any one entry.
fn draw_matrix(input: &mut Unstructured, shape: Shape) -> Result<Matrix> {
    let Shape { width, dimension, .. } = shape;
    let diagonal = (0..dimension).map(|_| width.draw(input)).collect::<Result<Vec<_>>>()?;
    let correlation = 1.0 - width.draw(input)?;
    let mut matrix = Matrix::default();
    for (i, first) in diagonal.iter().enumerate() {
        for (j, second) in diagonal.iter().enumerate() {
            let beside = first.abs().sqrt() * second.abs().sqrt() * correlation;
            matrix[i][j] = width.round(if i == j { first.abs() } else { beside });
        }
    }
    if input.arbitrary()? {
        matrix[input.choose_index(dimension)?][input.choose_index(dimension)?] =
            width.draw(input)?;
    }
    Ok(matrix)
}
