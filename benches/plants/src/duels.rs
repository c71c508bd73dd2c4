//! `Duel` beside SPSA, on choices and on self-play.

use kit::summary::middle;
use kit::table::Table;
use vmrp::{Config, Duel, Param, Winner};

use crate::bot::{logistic, mean_win_rate};
use crate::chooser::Chooser;
use crate::dice::Dice;
use crate::spsa::{START, spsa};
use crate::{Row, table};

const CHOOSERS: u64 = 200;
const CHOICES: [u64; 3] = [20, 40, 200];
/// SPSA's, as set by hand on the round tastes.
const GAIN: f32 = 0.35;
const MATCHES: [u64; 2] = [200, 2000];
/// SPSA is also given the best of these for each figure, which no user could know beforehand.
const GAINS: [f32; 7] = [0.02, 0.04, 0.08, 0.175, 0.35, 0.7, 1.4];

/// `None` is `Duel`, and a gain is SPSA's.
fn tune<const N: usize>(
    gain: Option<f32>,
    pairs: u64,
    seed: u64,
    mut prefers: impl FnMut(&[f32; N], &[f32; N]) -> bool,
) -> [f32; N] {
    if let Some(gain) = gain {
        let compare = |a: &[f32; N], b: &[f32; N]| if prefers(a, b) { 1.0 } else { -1.0 };
        return spsa(pairs, gain, &mut Dice::new(1000 + seed), compare);
    }
    let config = Config::new([Param::new(START).bounds(0.0, 1.0); N]).budget(pairs).seed(seed);
    let mut duel = Duel::new(config).unwrap();
    while !duel.status().is_done() {
        let pair = duel.ask();
        duel.tell(if prefers(pair.first(), pair.second()) {
            Winner::First
        } else {
            Winner::Second
        });
    }
    *duel.solution().point()
}

fn rows(label: &str, budgets: &[u64], score: impl Fn(Option<f32>, u64) -> f64) -> [Row; 3] {
    let row = |name: &str, figure: &dyn Fn(u64) -> f64| {
        (format!("{label}: {name}"), budgets.iter().copied().map(figure).collect())
    };
    let best = |pairs| GAINS.iter().map(|&gain| score(Some(gain), pairs)).fold(f64::MIN, f64::max);
    [
        row("Duel", &|pairs| score(None, pairs)),
        row("SPSA", &|pairs| score(Some(GAIN), pairs)),
        row("SPSA, best gain", &best),
    ]
}

fn taste<const N: usize>(shape: &str, ratio: f32) -> [Row; 3] {
    rows(&format!("{N} {shape}"), &CHOICES, |gain, pairs| {
        let closed = |seed| {
            let mut dice = Dice::new(seed);
            let chooser = Chooser::<N>::new(ratio, &mut dice);
            let answer = tune(gain, pairs, seed, |a, b| chooser.prefers(a, b, &mut dice));
            100.0 * chooser.liking(&answer)
        };
        middle((0..CHOOSERS).map(closed)).into()
    })
}

pub fn choices() -> Table {
    let tastes = [
        taste::<3>("round", 1.0),
        taste::<3>("skewed", 10.0),
        taste::<8>("round", 1.0),
        taste::<8>("skewed", 10.0),
    ];
    table("choices: % of the gap closed", &CHOICES, tastes.concat())
}

/// Two settings of a bot play each other, with odds in the ratio of their odds against the usual opponent.
pub fn self_play() -> Table {
    let score = |gain, matches| {
        mean_win_rate(|bot, seed| {
            let mut dice = Dice::new(2000 + seed);
            let strength =
                |point: &[f32; 4]| (bot.win_rate(point) / (1.0 - bot.win_rate(point))).ln();
            tune(gain, matches, seed, |a, b| dice.uniform() < logistic(strength(a) - strength(b)))
        })
    };
    table("matches: win rate in %", &MATCHES, rows("self-play", &MATCHES, score).into())
}
