//! Mix a colour by picking the better of two, again and again, until it is right.
//!
//! It needs a terminal with 24-bit colour. With `--simulate`, a chooser who errs does the picking.

use std::error::Error;
use std::io::{Write, stdin, stdout};

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use vmrp::{Config, Duel, Pair, Param, Winner};

type Colour = [f32; 3];

const WANTED: Colour = [205.0, 95.0, 60.0];
const CHANNEL: Param<f32> = Param::new(128.0).bounds(0.0, 255.0).resolution(1.0);
const CONFIG: Config<f32, 3> = Config::new([CHANNEL; 3]).budget(60);
/// The simulated chooser errs on a quarter of the pairs whose misses differ by this much.
const BLUR: f32 = 5.0;

fn main() -> Result<(), Box<dyn Error>> {
    let is_simulated = std::env::args().any(|argument| argument == "--simulate");
    let mut dice = StdRng::seed_from_u64(0);
    let mut duel = Duel::new(CONFIG)?;
    println!("Which side is nearer to the middle? Type 1 or 2, = if you can't tell, or q to stop.");
    while !duel.status().is_done() {
        let pair = duel.ask();
        print!("\n1 {}{}{} 2  ", swatch(pair.first()), swatch(&WANTED), swatch(pair.second()));
        let winner = if is_simulated { Some(simulate(&pair, &mut dice)) } else { read()? };
        let Some(winner) = winner else { break };
        duel.tell(winner);
    }

    let found = *duel.solution().point();
    println!("\n\n  {}{}", swatch(&found), swatch(&WANTED));
    println!("After {} choices: {found:?}. Wanted: {WANTED:?}.", duel.choices());
    if is_simulated && miss(&found) > 3.0 * BLUR {
        return Err("the colour is wrong".into());
    }
    Ok(())
}

/// `None` to stop.
fn read() -> std::io::Result<Option<Winner>> {
    stdout().flush()?;
    for line in stdin().lines() {
        match line?.trim() {
            "1" => return Ok(Some(Winner::First)),
            "2" => return Ok(Some(Winner::Second)),
            "=" => return Ok(Some(Winner::Neither)),
            "q" => break,
            _ => println!("Type 1, 2, = or q."),
        }
    }
    Ok(None)
}

fn simulate(pair: &Pair<f32, 3>, dice: &mut StdRng) -> Winner {
    let lead = miss(pair.second()) - miss(pair.first());
    match lead + dice.random_range(-2.0 * BLUR..2.0 * BLUR) {
        felt if felt.abs() < 1.0 => Winner::Neither,
        felt if felt > 0.0 => Winner::First,
        _ => Winner::Second,
    }
}

fn miss(colour: &Colour) -> f32 {
    colour.iter().zip(WANTED).map(|(have, want)| (have - want).powi(2)).sum::<f32>().sqrt()
}

fn swatch([red, green, blue]: &Colour) -> String {
    format!("\x1b[48;2;{red};{green};{blue}m{:12}\x1b[0m", "")
}
