//! Any declarations, choices and forged snapshots. A `Duel` never panics or hangs, asks only for
//! settings, and goes on from a snapshot bit for bit.

#![no_main]

use arbitrary::{Result, Unstructured};
use kit::declared::Declared;
use kit::seal::{CHECKSUM_SIZE, seal};
use vmrp::{Config, Stall, Winner};

const N: usize = 3;
type Duel = vmrp::Duel<f32, N>;
type Snapshot = [u8; Duel::SNAPSHOT_SIZE];

/// Mostly small and whole, so that most declarations are valid.
fn number(input: &mut Unstructured) -> Result<f32> {
    if input.ratio(3, 4)? { input.arbitrary::<u8>().map(f32::from) } else { input.arbitrary() }
}

fn declare(input: &mut Unstructured) -> Result<Declared<f32>> {
    let start = number(input)?;
    let [has_bounds, has_step, log_scale, is_whole]: [bool; 4] = input.arbitrary()?;
    let bounds =
        if has_bounds { Some((start - number(input)?, start + number(input)?)) } else { None };
    let step = has_step.then(|| number(input)).transpose()?;
    Ok(Declared {
        start,
        step,
        bounds,
        resolution: is_whole.then_some(1.0),
        max_move: None,
        log_scale,
    })
}

fn check(duel: &Duel, declared: &[Declared<f32>; N]) {
    for point in [duel.ask().first(), duel.ask().second(), duel.solution().point()] {
        for (&value, param) in point.iter().zip(declared) {
            // A start within a rounding of the grid is taken as it is.
            let rounding = if param.start.fract() == 0.0 { 0.0 } else { 8.0 * f32::EPSILON };
            assert!(param.admits(value, rounding.into()), "{value:e} is no setting of {param:?}");
        }
    }
}

fn saved(duel: &Duel) -> Option<Snapshot> {
    let mut bytes = [0; Duel::SNAPSHOT_SIZE];
    duel.save(&mut bytes).ok().map(|_| bytes)
}

/// Overwrites some bytes, and mends the checksum.
fn forge(mut bytes: Snapshot, input: &mut Unstructured) -> Result<Snapshot> {
    let from = input.choose_index(bytes.len() - CHECKSUM_SIZE)?;
    bytes[from..][..4].copy_from_slice(&input.arbitrary::<[u8; 4]>()?);
    seal(&mut bytes);
    Ok(bytes)
}

fn play(input: &mut Unstructured) -> Result<()> {
    let declared = [declare(input)?, declare(input)?, declare(input)?];
    let config = Config::new(declared.map(Declared::param));
    let stall = *input.choose(&[Stall::Stop, Stall::Track])?;
    let Ok(mut duel) = Duel::new(config.seed(input.arbitrary::<u8>()?.into()).on_stall(stall))
    else {
        return Ok(());
    };
    // A forged state need not be one that a snapshot holds whole.
    let mut is_forged = false;
    while let (Some(bytes), false) = (saved(&duel), input.is_empty()) {
        let mut twin = Duel::new(config).unwrap();
        twin.restore(&bytes).unwrap();
        let (taste, index) = (input.int_in_range(0..=4)?, input.choose_index(N)?);
        for _ in 0..input.arbitrary::<u8>()? {
            let pair = duel.ask();
            assert!(is_forged || twin.ask() == pair, "{:?} is not {pair:?}", twin.ask());
            let is_less = pair.first()[index] < pair.second()[index];
            let winner = match (taste, is_less) {
                (0, _) => Winner::Neither,
                (1, _) | (2, true) | (3, false) => Winner::First,
                _ => Winner::Second,
            };
            let reply = twin.tell_for(pair.id(), winner).unwrap_or(twin.status());
            assert!(duel.tell(winner) == reply || is_forged, "the twin is {reply}");
            check(&duel, &declared);
        }
        match input.int_in_range(0..=7)? {
            0 => duel.set_budget(input.arbitrary()?),
            1 => {
                let before = saved(&duel);
                let is_taken = duel.restore(&forge(bytes, input)?).is_ok();
                assert!(is_taken || saved(&duel) == before);
                is_forged |= is_taken;
            }
            _ => {}
        }
        check(&duel, &declared);
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    play(&mut Unstructured::new(bytes)).ok();
});
