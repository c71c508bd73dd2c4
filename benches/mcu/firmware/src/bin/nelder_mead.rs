//! The baseline: textbook Nelder–Mead in f32, with no bounds and no care for noise or failures.
#![no_std]
#![no_main]

use core::array::from_fn;

use contenders::{N, STEP, TARGET};

/// Enough to reach the target with 8 parameters.
const BUDGET: usize = 250 * N;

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

type Cost<'a> = &'a mut dyn FnMut(&[f32; N]) -> f32;

struct NelderMead {
    simplex: [Vertex; N + 1],
    evaluations: usize,
}

fn between(from: &[f32; N], to: &[f32; N], share: f32) -> [f32; N] {
    from_fn(|i| from[i] + share * (to[i] - from[i]))
}

impl NelderMead {
    fn evaluate(&mut self, point: [f32; N], cost: Cost<'_>) -> Vertex {
        self.evaluations += 1;
        Vertex { value: cost(&point), point }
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

    fn step(&mut self, cost: Cost<'_>) {
        let sum = |i: usize| self.simplex[..N].iter().map(|vertex| vertex.point[i]).sum::<f32>();
        let centroid = from_fn(|i| sum(i) * (1.0 / N as f32));
        let worst = self.simplex[N];
        let along = |share| between(&centroid, &worst.point, share);

        let reflected = self.evaluate(along(REFLECTION), cost);
        if reflected.value < self.simplex[0].value {
            let expanded = self.evaluate(along(EXPANSION), cost);
            self.simplex[N] = if expanded.value < reflected.value { expanded } else { reflected };
        } else if reflected.value < self.simplex[N - 1].value {
            self.simplex[N] = reflected;
        } else {
            let side = if reflected.value < worst.value { -CONTRACTION } else { CONTRACTION };
            let contracted = self.evaluate(along(side), cost);
            if contracted.value < reflected.value.min(worst.value) {
                self.simplex[N] = contracted;
            } else {
                self.shrink(cost);
            }
        }
    }

    fn shrink(&mut self, cost: Cost<'_>) {
        for i in 1..=N {
            let point = between(&self.simplex[0].point, &self.simplex[i].point, SHRINKAGE);
            self.simplex[i] = self.evaluate(point, cost);
        }
    }
}

fn minimize(search: &mut NelderMead, cost: Cost<'_>) -> usize {
    for vertex in 0..=N {
        let point = from_fn(|i| if i + 1 == vertex { STEP } else { 0.0 });
        search.simplex[vertex] = search.evaluate(point, cost);
    }
    search.sort();
    while search.simplex[0].value > TARGET && search.evaluations < BUDGET {
        search.step(cost);
        search.sort();
    }
    size_of::<NelderMead>()
}

board::program!({
    let simplex = [Vertex { point: [0.0; N], value: 0.0 }; N + 1];
    let mut search = NelderMead { simplex, evaluations: 0 };
    contenders::peer(|cost| minimize(&mut search, cost));
});
