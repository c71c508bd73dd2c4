//! Everything that a user can do to an optimizer.

use arbitrary::{Result, Unstructured};
use kit::setup::Setup;

use crate::change::Change;
use crate::cost::Cost;
use crate::outcome::Outcome;
use crate::setup::{Shape, draw_setup};
use crate::subject::{Matrix, Point, View};

/// Enough for a run to stall, and few enough to keep the fuzzer quick.
const MOST_EVALUATIONS: u64 = 400;

#[derive(Debug)]
pub enum Call {
    Tell(Outcome),
    /// Tells the last readings again, give or take some roundings.
    Tie {
        roundings: i8,
    },
    /// Replies with the oldest open query's id plus an offset.
    TellFor {
        offset: i8,
        outcome: Outcome,
    },
    TellAt {
        place: Place,
        outcome: Outcome,
    },
    /// Keeps a query open for each bench, and answers them out of order.
    Evaluate {
        cost: Cost,
        evaluations: u64,
        benches: usize,
    },
    SetBudget(u64),
    SetMetric(Matrix),
    SetLearning(bool),
    Reset(Setup),
    Reconfigure(Change),
    /// Saves, and carries the run over to another configuration.
    Update(Change),
    PlantChanged,
    AskAnother,
    /// Withdraws the oldest open query's id plus an offset.
    Withdraw {
        offset: i8,
    },
    NextUnit,
    /// Saves, and restores into a twin that must agree with the original from then on.
    PowerCycle,
}

/// A point that was not asked for. Few that are drawn freely would be in bounds and on the grid.
#[derive(Debug)]
pub struct Place {
    /// The query, the solution, the best sample or the start.
    base: usize,
    index: usize,
    /// In cells, on a grid.
    shift: f64,
}

impl Place {
    fn draw(input: &mut Unstructured, shape: Shape) -> Result<Self> {
        let (base, index) = (input.choose_index(4)?, input.choose_index(shape.dimension)?);
        Ok(Self { base, index, shift: shape.width.draw(input)? })
    }

    pub fn find(&self, view: &View, setup: &Setup, shape: Shape) -> Point {
        let start = std::array::from_fn(|i| setup.params.get(i).map_or(0.0, |param| param.start));
        let mut point = [view.query, view.solution.point, view.best.point, start][self.base];
        let cell = setup.params[self.index].resolution.unwrap_or(1.0);
        point[self.index] = shape.width.round(point[self.index] + self.shift * cell);
        point
    }
}

impl Call {
    pub fn draw(input: &mut Unstructured, shape: Shape) -> Result<Self> {
        let count = |input: &mut Unstructured| input.int_in_range(0..=MOST_EVALUATIONS);
        let offset = |input: &mut Unstructured| input.int_in_range(-2..=8);
        Ok(match input.int_in_range(0..=if shape.is_default() { 27 } else { 20 })? {
            0..=3 => Self::Tell(Outcome::draw(input, shape)?),
            4 => Self::Tie { roundings: 0 },
            5 => Self::Tie { roundings: input.arbitrary()? },
            6 => Self::TellFor { offset: offset(input)?, outcome: Outcome::draw(input, shape)? },
            kind @ (7..=9 | 15 | 21 | 25) => Self::Evaluate {
                cost: Cost::draw(input, shape)?,
                evaluations: count(input)?,
                benches: if kind > 20 { input.int_in_range(2..=9)? } else { 1 },
            },
            10 => Self::SetBudget(if input.arbitrary()? { count(input)? } else { u64::MAX }),
            11 => Self::SetMetric(draw_matrix(input, shape)?),
            12 => Self::SetLearning(input.arbitrary()?),
            13 => Self::Reset(draw_setup(input, shape)?),
            14 => Self::PowerCycle,
            16 | 17 => Self::Reconfigure(Change::draw(input, shape)?),
            18 => Self::Update(Change::draw(input, shape)?),
            19 => Self::TellAt {
                place: Place::draw(input, shape)?,
                outcome: Outcome::draw(input, shape)?,
            },
            20 => Self::PlantChanged,
            22 | 23 => Self::AskAnother,
            24 => Self::Withdraw { offset: offset(input)? },
            _ => Self::NextUnit,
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
