//! Tunes a bot from its wins and losses against a fixed opponent.

use kit::table::Table;
use vmrp::method::{Adaptive, Lean, Method};
use vmrp::{Config, Optimizer, Param};

use crate::bot::{Bot, mean_win_rate};
use crate::dice::Dice;
use crate::spsa::{START, spsa};

const GAMES: [u64; 2] = [200, 2000];

pub fn table() -> Table {
    let row = |name: &str, tune: fn(&mut Bot, u64, u64) -> [f32; 4]| {
        let rates = GAMES.map(|games| mean_win_rate(|bot, seed| tune(bot, seed, games)));
        (name.to_owned(), rates.into())
    };
    let rows = vec![
        row("start", |_, _, _| [START; 4]),
        row("Adaptive", by_library::<Adaptive>),
        row("Lean", by_library::<Lean>),
        row("SPSA", by_spsa),
    ];
    crate::table("games: win rate in %", &GAMES, rows)
}

fn by_library<M: Method>(bot: &mut Bot, seed: u64, games: u64) -> [f32; 4] {
    let config = Config::new([Param::new(START).bounds(0.0, 1.0); 4]).method::<M>().maximize();
    *Optimizer::new(config.budget(games).seed(seed)).unwrap().run(|point| bot.play(point)).point()
}

/// Its gain was set by hand for each budget.
fn by_spsa(bot: &mut Bot, seed: u64, games: u64) -> [f32; 4] {
    let gain = if games > 200 { 0.08 } else { 0.2 };
    spsa(games / 2, gain, &mut Dice::new(1000 + seed), |a, b| bot.play(a) - bot.play(b))
}
