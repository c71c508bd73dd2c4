//! How a problem is written down changes no query: its padding, units, offset and sign.

use std::array::from_fn;

use vmrp::method::Adaptive;

use super::support::*;

/// What an experiment gives beside its cost.
#[derive(Clone, Copy, Debug)]
struct Kind {
    has_residuals: bool,
    has_limits: bool,
}

const ONE_NUMBER: Kind = Kind { has_residuals: false, has_limits: false };
const FIT: Kind = Kind { has_residuals: true, ..ONE_NUMBER };
const GUARDED: Kind = Kind { has_limits: true, ..ONE_NUMBER };
const BOTH: Kind = Kind { has_limits: true, ..FIT };

/// One way to write a problem of `K` parameters down.
#[derive(Clone, Copy, Debug)]
struct Wording<const K: usize> {
    /// Where the free parameters stand among fixed ones.
    places: [usize; K],
    /// The residuals are multiplied by it, and the cost by its square.
    unit: Real,
    limit_units: [Real; FEW_LIMITS],
    offset: Real,
    maximize: bool,
}

const PLAIN: Wording<4> = Wording {
    places: [0, 1, 2, 3],
    unit: 1.0,
    limit_units: [1.0; 2],
    offset: 0.0,
    maximize: false,
};

impl<const K: usize> Wording<K> {
    /// On a bent bowl, which for some seeds is noisy or fails.
    fn queries<const P: usize, const R: usize, const L: usize>(
        &self,
        declare: fn(Config<Real, P>) -> Config<Real, P, Adaptive, R, L>,
        kind: Kind,
        seed: u64,
    ) -> Vec<[Real; K]> {
        let (plant, mut chance) = (SkewedBowl::<K>::new(seed), Chance::new(seed));
        let (noise, flakiness) =
            ([0.0, 0.01][seed as usize % 2], [0.0, 0.0, 0.05][seed as usize % 3]);
        let mut params = [fixed(7.0); P];
        self.places.iter().for_each(|&place| params[place] = Param::new(0.0).bounds(-5.0, 5.0));
        let config = Config::new(params).seed(seed);
        let (config, sign) = if self.maximize { (config.maximize(), -1.0) } else { (config, 1.0) };
        let free = |point: &[Real; P]| self.places.map(|place| point[place]);
        let asked = drive_readings(&mut Optimizer::new(declare(config)).unwrap(), 150, |point| {
            let x = free(point);
            let residuals =
                plant.residuals(&x).map(|r| r + 0.05 * r * r * r + noise * chance.normal());
            let residuals = residuals.map(|r| self.unit * r);
            let limits = [plant.excess(&x), squares(&x) - 30.0];
            let limits: [Real; FEW_LIMITS] =
                from_fn(|i| self.limit_units[i] * (limits[i] + noise * chance.normal()));
            let total = squares(&residuals) + self.unit.powi(2) * noise * chance.normal();
            let cost = if kind.has_residuals { 0.0 } else { total };
            reply(
                if chance.strikes(flakiness) { Real::NAN } else { sign * (cost + self.offset) },
                if kind.has_residuals { &residuals[..] } else { &[] },
                if kind.has_limits { &limits[..] } else { &[] },
            )
        });
        asked.iter().map(free).collect()
    }

    /// By the smallest type that the tests have for this kind.
    fn usual_queries(&self, kind: Kind, seed: u64) -> Vec<[Real; K]> {
        match (kind.has_residuals, kind.has_limits) {
            (false, false) => self.queries::<N, 0, 0>(|config| config, kind, seed),
            (true, false) => self.queries::<N, RESIDUALS, 0>(Config::residuals, kind, seed),
            (false, true) => self.queries::<N, 0, LIMITS>(Config::limits, kind, seed),
            (true, true) => self.queries(with_both, kind, seed),
        }
    }
}

fn with_both(config: Config<Real, N>) -> ReaderConfig<FEW_RESIDUALS, FEW_LIMITS> {
    config.residuals().limits()
}

fn same_bits<const K: usize>(kind: Kind, a: &[[Real; K]], b: &[[Real; K]]) -> Verdict {
    let parting = (0..a.len().max(b.len())).find(|&i| a.get(i) != b.get(i));
    require!(parting.is_none(), kind, parting.map(|i| (i, a.get(i), b.get(i))));
    Ok(())
}

#[track_caller]
fn assert_same_bits(kinds: &[Kind], reword: impl Fn(&mut Chance) -> Wording<4>) {
    assert_fails_at_most(0, 30, &mut |seed| {
        let wording = reword(&mut Chance::new(seed));
        kinds.iter().try_for_each(|&kind| {
            same_bits(kind, &PLAIN.usual_queries(kind, seed), &wording.usual_queries(kind, seed))
        })
    });
}

/// Later on, rounding has tipped some choice. It seldom does so this early.
#[track_caller]
fn assert_same_first_queries(wording: Wording<4>) {
    for kind in [ONE_NUMBER, FIT, GUARDED, BOTH] {
        assert_passes(95, |seed| {
            let [plain, other] = [PLAIN, wording].map(|wording| wording.usual_queries(kind, seed));
            // A fit has all but ended by then.
            let count = if kind.has_residuals { 8 } else { 15 };
            // In f32 a step along a limit already feels the rounding of its regression.
            let count = if kind.has_limits { by_width(6, count) } else { count };
            let parting = (0..count).find(|&i| gap(&plain[i], &other[i]) > CLOSE);
            require!(parting.is_none(), kind, parting.map(|i| (i, plain[i], other[i])));
            Ok(())
        });
    }
}

#[test]
fn fixed_parameters_after_the_others_change_no_bit() {
    let Wording { unit, limit_units, offset, maximize, .. } = PLAIN;
    let full = Wording::<N> { places: from_fn(|i| i), unit, limit_units, offset, maximize };
    assert_fails_at_most(0, 30, &mut |seed| {
        let padded = full.queries::<LARGE, 0, 0>(|config| config, ONE_NUMBER, seed);
        same_bits(ONE_NUMBER, &full.usual_queries(ONE_NUMBER, seed), &padded)
    });
}

#[test]
fn a_fixed_parameter_among_the_others_changes_no_bit() {
    assert_same_bits(&[ONE_NUMBER, FIT, GUARDED, BOTH], |chance| {
        let gap = chance.between(0.0, 4.0) as usize;
        Wording { places: from_fn(|i| i + usize::from(i >= gap)), ..PLAIN }
    });
}

#[test]
fn padded_readings_change_no_bit() {
    assert_fails_at_most(0, 30, &mut |seed| {
        let plain = PLAIN.usual_queries(ONE_NUMBER, seed);
        let limited = PLAIN.queries::<N, 0, LIMITS>(Config::limits, ONE_NUMBER, seed);
        same_bits(ONE_NUMBER, &plain, &limited)?;
        [FIT, GUARDED, ONE_NUMBER].into_iter().try_for_each(|kind| {
            same_bits(kind, &PLAIN.usual_queries(kind, seed), &PLAIN.queries(with_both, kind, seed))
        })
    });
}

#[test]
fn units_that_are_powers_of_two_change_no_bit() {
    assert_same_bits(&[ONE_NUMBER, FIT, GUARDED], in_other_units);
}

#[test]
fn nor_do_they_with_both_residuals_and_limits() {
    assert_same_bits(&[BOTH], in_other_units);
}

fn in_other_units(chance: &mut Chance) -> Wording<4> {
    let mut power = |most: Real| Real::powi(2.0, chance.between(-most, most) as i32);
    Wording { unit: power(15.0), limit_units: [power(30.0), power(30.0)], ..PLAIN }
}

#[test]
fn maximizing_the_negated_cost_changes_no_bit() {
    assert_same_bits(&[ONE_NUMBER, GUARDED], |_| Wording { maximize: true, ..PLAIN });
}

#[test]
fn other_units_change_the_first_queries_only_by_rounding() {
    assert_same_first_queries(Wording { unit: 37.3, limit_units: [1e-3, 7e4], ..PLAIN });
}

#[test]
fn an_offset_changes_the_first_queries_only_by_rounding() {
    for offset in [100.0, -100.0] {
        assert_same_first_queries(Wording { offset, ..PLAIN });
    }
}
