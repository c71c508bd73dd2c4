//! The baseline: textbook Nelder–Mead in f32, with no bounds and no care for noise or failures.
#![no_std]
#![no_main]

use core::array::from_fn;

use contenders::{BUDGET, Contender, N, Objective, STEP, TARGET, compete};

// Places on the line from the centroid (0) to the worst vertex (1).
const REFLECTION: f32 = -1.0;
const EXPANSION: f32 = -2.0;
const CONTRACTION: f32 = 0.5;
/// The share of its distance to the best vertex that each other one keeps.
const SHRINKAGE: f32 = 0.5;

#[derive(Clone, Copy)]
struct Vertex {
    point: [f32; N],
    value: f32,
}

struct NelderMead {
    simplex: [Vertex; N + 1],
    evaluations: usize,
}

fn between(from: &[f32; N], to: &[f32; N], share: f32) -> [f32; N] {
    from_fn(|i| from[i] + share * (to[i] - from[i]))
}

impl NelderMead {
    fn evaluate(&mut self, point: [f32; N], objective: &mut Objective) -> Vertex {
        self.evaluations += 1;
        Vertex { value: objective.at(&point), point }
    }

    /// Insertion sort: usually only the last vertex is out of place.
    fn sort(&mut self) {
        for mut i in 1..=N {
            while i > 0 && self.simplex[i].value < self.simplex[i - 1].value {
                self.simplex.swap(i, i - 1);
                i -= 1;
            }
        }
    }

    fn step(&mut self, objective: &mut Objective) {
        let sum = |i: usize| self.simplex[..N].iter().map(|vertex| vertex.point[i]).sum::<f32>();
        let centroid = from_fn(|i| sum(i) * (1.0 / N as f32));
        let worst = self.simplex[N];
        let along = |share| between(&centroid, &worst.point, share);

        let reflected = self.evaluate(along(REFLECTION), objective);
        if reflected.value < self.simplex[0].value {
            let expanded = self.evaluate(along(EXPANSION), objective);
            self.simplex[N] = if expanded.value < reflected.value { expanded } else { reflected };
        } else if reflected.value < self.simplex[N - 1].value {
            self.simplex[N] = reflected;
        } else {
            let side = if reflected.value < worst.value { -CONTRACTION } else { CONTRACTION };
            let contracted = self.evaluate(along(side), objective);
            if contracted.value < reflected.value.min(worst.value) {
                self.simplex[N] = contracted;
            } else {
                self.shrink(objective);
            }
        }
    }

    fn shrink(&mut self, objective: &mut Objective) {
        for i in 1..=N {
            let point = between(&self.simplex[0].point, &self.simplex[i].point, SHRINKAGE);
            self.simplex[i] = self.evaluate(point, objective);
        }
    }
}

impl Contender for NelderMead {
    fn minimize(&mut self, objective: &mut Objective) {
        for vertex in 0..=N {
            let point = from_fn(|i| if i + 1 == vertex { STEP } else { 0.0 });
            self.simplex[vertex] = self.evaluate(point, objective);
        }
        self.sort();
        while self.simplex[0].value > TARGET && self.evaluations < BUDGET {
            self.step(objective);
            self.sort();
        }
    }
}

board::program!(compete(&mut NelderMead {
    simplex: [Vertex { point: [0.0; N], value: 0.0 }; N + 1],
    evaluations: 0
}));
