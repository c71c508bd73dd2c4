//! Any declarations, choices and forged snapshots. A `Duel` never panics or hangs, asks only for
//! settings, and goes on from a snapshot bit for bit.

#![no_main]

use arbitrary::{Result, Unstructured};
use vmrp::{Config, Param, Stall, Winner};

const N: usize = 3;
type Duel = vmrp::Duel<f32, N>;
type Snapshot = [u8; Duel::SNAPSHOT_SIZE];

struct Declared {
    param: Param<f32>,
    bounds: [f32; 2],
    is_whole: bool,
}

/// Mostly small and whole, so that most declarations are valid.
fn number(input: &mut Unstructured) -> Result<f32> {
    if input.ratio(3, 4)? { input.arbitrary::<u8>().map(f32::from) } else { input.arbitrary() }
}

fn declare(input: &mut Unstructured) -> Result<Declared> {
    let (start, mut bounds) = (number(input)?, [f32::MIN, f32::MAX]);
    let [has_bounds, has_step, is_log, is_whole] = input.arbitrary()?;
    let mut param = Param::new(start);
    if has_bounds {
        bounds = [start - number(input)?, start + number(input)?];
        param = param.bounds(bounds[0], bounds[1]);
    }
    param = if has_step { param.step(number(input)?) } else { param };
    param = if is_log { param.log_scale() } else { param };
    param = if is_whole { param.resolution(1.0) } else { param };
    Ok(Declared { param, bounds, is_whole: is_whole && start.fract() == 0.0 })
}

fn check(duel: &Duel, declared: &[Declared; N]) {
    for point in [duel.ask().first(), duel.ask().second(), duel.solution().point()] {
        for (&value, Declared { bounds: [lower, upper], is_whole, .. }) in
            point.iter().zip(declared)
        {
            assert!(value.is_finite() && *lower <= value && value <= *upper);
            assert!(!is_whole || value.fract() == 0.0 || value == *lower || value == *upper);
        }
    }
}

fn saved(duel: &Duel) -> Option<Snapshot> {
    let mut bytes = [0; Duel::SNAPSHOT_SIZE];
    duel.save(&mut bytes).ok().map(|_| bytes)
}

/// Overwrites some bytes, and mends the checksum.
fn forge(mut bytes: Snapshot, input: &mut Unstructured) -> Result<Snapshot> {
    let (content, checksum) = bytes.split_last_chunk_mut().unwrap();
    let from = input.choose_index(content.len())?;
    content[from..].iter_mut().zip(input.arbitrary::<[u8; 4]>()?).for_each(|(old, new)| *old = new);
    *checksum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(content).to_le_bytes();
    Ok(bytes)
}

fn play(input: &mut Unstructured) -> Result<()> {
    let declared = [declare(input)?, declare(input)?, declare(input)?];
    let config = Config::new(declared.each_ref().map(|declared| declared.param));
    let stall = *input.choose(&[Stall::Stop, Stall::Track])?;
    let Ok(mut duel) = Duel::new(config.seed(input.arbitrary::<u8>()?.into()).on_stall(stall))
    else {
        return Ok(());
    };
    while let (Some(bytes), false) = (saved(&duel), input.is_empty()) {
        let mut twin = Duel::new(config).unwrap();
        twin.restore(&bytes).unwrap();
        let (taste, index) = (input.int_in_range(0..=4)?, input.choose_index(N)?);
        for _ in 0..input.arbitrary::<u8>()? {
            let pair = duel.ask();
            assert_eq!(twin.ask(), pair);
            let is_less = pair.first()[index] < pair.second()[index];
            let winner = match (taste, is_less) {
                (0, _) => Winner::Neither,
                (1, _) | (2, true) | (3, false) => Winner::First,
                _ => Winner::Second,
            };
            let reply = twin.tell_for(pair.id(), winner).unwrap_or(twin.status());
            assert_eq!(duel.tell(winner), reply);
            check(&duel, &declared);
        }
        match input.int_in_range(0..=7)? {
            0 => duel.set_budget(input.arbitrary()?),
            1 => {
                let before = saved(&duel);
                assert!(duel.restore(&forge(bytes, input)?).is_ok() || saved(&duel) == before);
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
