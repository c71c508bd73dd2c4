//! Where the next point of a line goes, and what its values show.

use super::{Outcome, Rules, Sample, Second, Shape, Third};
use crate::math::float::Float;
use crate::tuning::line::*;

/// f(t) = origin + slope·t + ½·curvature·t²
#[derive(Clone, Copy)]
struct Parabola<T> {
    slope: T,
    curvature: T,
}

impl<T: Float> Parabola<T> {
    #[inline(never)]
    fn through(origin: T, a: Sample<T>, b: Sample<T>) -> Option<Self> {
        let (secant_a, secant_b) = ((a.value - origin) / a.step, (b.value - origin) / b.step);
        let half_curvature = (secant_a - secant_b) / (a.step - b.step);
        let slope = secant_a - half_curvature * a.step;
        let curvature = half_curvature + half_curvature;
        (slope.is_finite() && curvature.is_finite()).then_some(Self { slope, curvature })
    }

    fn gain_at(self, step: T) -> T {
        -step * (self.slope + self.curvature.half() * step)
    }
}

/// The lower of two samples; `a` on a tie.
pub fn better<T: Float>(a: Sample<T>, b: Sample<T>) -> Sample<T> {
    if b.value < a.value { b } else { a }
}

/// How far `sample` lies below `origin`; 0 if it does not.
fn gain<T: Float>(sample: Sample<T>, origin: T) -> T {
    (origin - sample.value).at_least(T::ZERO)
}

/// The step and value to move to: `best`, if that is lower than `origin`.
pub fn landing<T: Float>(best: Sample<T>, origin: T) -> (T, T) {
    if best.value < origin { (best.step, best.value) } else { (T::ZERO, origin) }
}

/// `step`, or the end of the room if it is beyond that. `None` if that end is `known`.
#[inline(never)]
pub fn within_room<T: Float>(step: T, known: [Sample<T>; 2], rules: &Rules<T>) -> Option<T> {
    let held = step.within(rules.room[0], rules.room[1]);
    (held == step || (held != T::ZERO && known.iter().all(|known| known.step != held)))
        .then_some(held)
}

pub fn second_step<T: Float>(first: Sample<T>, rules: &Rules<T>) -> T {
    let has_gained = gain(first, rules.origin) > rules.noise.times(CLEAR_GAIN);
    // In units of the probe.
    let wanted = match rules.second {
        Second::Vertex(curvature) if !first.has_failed() => {
            let vertex =
                T::of(0.5) - (first.value - rules.origin) / first.step / first.step / curvature;
            let gap = (rules.grain / first.step.abs()).within(T::of(SEPARATION), T::ONE);
            let near = if vertex < T::of(0.5) { T::ZERO } else { T::ONE };
            let apart = (vertex - near).abs() >= gap;
            (if apart { vertex } else { near + gap.with_sign_of(vertex - near) })
                .capped(T::of(EXTRAPOLATION))
        }
        Second::Downhill if has_gained => T::of(2.0),
        _ => -T::ONE,
    };
    let step = (first.step * wanted).within(rules.room[0], rules.room[1]);
    let nearest = step.abs().at_most((step - first.step).abs());
    let is_crowded = step != first.step * wanted && nearest < first.step.abs().times(SEPARATION);
    if is_crowded { first.step.half() } else { step }
}

pub fn third_step<T: Float>(first: Sample<T>, second: Sample<T>, rules: &Rules<T>) -> Option<T> {
    if rules.third == Third::Never || is_level(first, second, rules.origin) {
        return None;
    }
    let best = better(first, second);
    let gained = gain(best, rules.origin);
    let Some(mut parabola) = Parabola::through(rules.origin, first, second) else {
        return Some(if best.has_failed() {
            first.step.times(RETREAT)
        } else if gained > T::ZERO {
            best.step.times(EXPANSION)
        } else {
            -best.step.times(RETREAT)
        });
    };
    let least = (rules.noise / first.step / first.step).times(LEAST_BEND);
    parabola.curvature = parabola.curvature.at_least(least);
    if parabola.curvature <= T::ZERO {
        // Downhill from the origin, if both points lie on one side of it and above.
        let is_behind = gained == T::ZERO && (first.step > T::ZERO) == (second.step > T::ZERO);
        return Some(best.step.times(if is_behind { -EXPANSION } else { EXPANSION }));
    }
    let reach = first.step.abs().at_least(second.step.abs()).times(EXTRAPOLATION);
    let vertex =
        (-parabola.slope / parabola.curvature).capped(reach).within(rules.room[0], rules.room[1]);

    let is_worthwhile = rules.third == Third::Always
        || parabola.gain_at(vertex).times(1.0 - WORTHWHILE_SHARE) >= gained;
    let is_apart_from = |known: T| (vertex - known).abs() >= rules.grain;
    let is_new = is_apart_from(T::ZERO) && is_apart_from(first.step) && is_apart_from(second.step);
    // Only a point on a bound shows that the optimum is there.
    ((is_worthwhile || rules.room.contains(&vertex)) && is_new).then_some(vertex)
}

fn is_level<T: Float>(first: Sample<T>, second: Sample<T>, origin: T) -> bool {
    first.value == origin && second.value == origin
}

pub fn conclude<T: Float>(
    first: Sample<T>,
    second: Sample<T>,
    third: Sample<T>,
    rules: &Rules<T>,
) -> Outcome<T> {
    let origin = rules.origin;
    let best = better(first, second);
    let planned = Parabola::through(origin, first, second);
    let lowest = better(best, third);
    // At the foot of a stair one side rises, and only a longer probe can find the next step down.
    let is_at_stair = rules.noise == T::ZERO && best.value == origin && lowest.value == origin;
    // A wall beyond one probe gives a parabola whose vertex gains nothing like what it should.
    let is_true = |parabola: &Parabola<T>| {
        let shortfall = parabola.gain_at(third.step).times(FALSE_PARABOLA);
        shortfall <= (third.value - origin).abs() + (best.value - origin).abs() + rules.noise
    };
    let sampled = landing(lowest, origin);
    let vertex_wins =
        planned.is_some() && third.value < sampled.1 + rules.noise.times(VERTEX_BENEFIT);
    let (step, value) = if vertex_wins { (third.step, third.value) } else { sampled };
    let parabola = planned.filter(is_true).or_else(|| Parabola::through(origin, best, third));
    let shape = match parabola {
        _ if is_at_stair || is_level(first, second, origin) => Shape::Level,
        Some(_) if rules.room.contains(&step) => Shape::Pinned,
        Some(Parabola { slope, curvature })
            if slope.abs() < curvature * first.step.abs().times(CENTRED) =>
        {
            Shape::Centred(curvature)
        }
        Some(parabola) => Shape::Curved(parabola.curvature),
        None => Shape::Unknown,
    };
    let slope = parabola.map_or(T::ZERO, |parabola| parabola.slope);
    Outcome { step, value, shape, slope, probe: first.step.abs() }
}

pub fn retry_step<T: Float>(
    last: Sample<T>,
    slope: T,
    best: Sample<T>,
    rules: &Rules<T>,
) -> Option<T> {
    let gained = gain(best, rules.origin);
    if last.has_failed() {
        return (gained == T::ZERO).then_some(last.step.times(RETREAT));
    }
    let curvature = ((last.value - rules.origin) / last.step - slope).times(2.0) / last.step;
    if curvature <= T::ZERO {
        return Some(last.step.times(LONGEST_RETRY));
    }
    let vertex = -slope / curvature;
    let possible = Parabola { slope, curvature }.gain_at(vertex);
    (gained < possible.times(SUFFICIENT_SHARE))
        .then(|| vertex.within(last.step.times(SHORTEST_RETRY), last.step.times(LONGEST_RETRY)))
}
