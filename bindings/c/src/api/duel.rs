//! Tuning by comparisons.

use core::ffi::c_void;

use vmrp::QueryId;

use super::{code, fill, room};
use crate::config::{self, Config};
use crate::error::{Blame, Error};
use crate::pointer::{exclusive, inputs, output, outputs, shared, zeroed};
use crate::status::Status;
use crate::tuner::{Contest, Duel};

/// Which setting of a pair was better.
#[derive(Debug)]
#[repr(u32)]
pub enum Winner {
    /// The first.
    First = 0,
    /// The second.
    Second = 1,
    /// A draw, or "can't tell": the pair was too close.
    Neither = 2,
}

/// Makes a duel in `storage`, such as a static `VmrpDuelStorage`, in the manner of `vmrp_init`. A duel
/// tunes by asking which of two settings is better: for a taste, or for matches.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_duel_init(
    storage: *mut c_void,
    size: usize,
    duel: *mut *mut Duel,
) -> Error {
    code(|| {
        // SAFETY: by the header's rules.
        let (duel, storage) = unsafe { (output(duel)?, room(storage, size)?) };
        duel.write(storage.write(const { Duel { contest: Contest::empty(), param_count: 0 } }));
        Ok(())
    })
}

/// Starts a new run, in the manner of `vmrp_reset`. It takes parameters without move caps, the seed,
/// a budget of choices and VMRP_STALL_TRACK, and refuses every other setting.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_duel_reset(
    duel: *mut Duel,
    config: *const Config,
    culprit: *mut usize,
) -> Error {
    code(|| {
        // SAFETY: by the header's rules.
        let (duel, config, culprit) =
            unsafe { (exclusive(duel)?, shared(config)?, output(culprit)?) };
        if config.residual_count > 0 || config.limit_count > 0 {
            return Err(Error::DuelWithReadings);
        }
        // SAFETY: by the header's rules.
        let declared = unsafe { config.basics::<true>(culprit)? };
        duel.contest.reset(&declared).map_err(|error| error.blame(culprit))?;
        duel.param_count = config.param_count;
        Ok(())
    })
}

/// Gives the pair to compare, the same until its reply. Once the run is done, both are the solution.
/// `first` and `second` each have room for `count` floats.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_duel_ask(
    duel: *const Duel,
    first: *mut f32,
    second: *mut f32,
    count: usize,
    id: *mut u64,
) -> Error {
    code(|| {
        // SAFETY: by the header's rules.
        let (duel, id) = unsafe { (configured(duel)?, output(id)?) };
        // SAFETY: by the header's rules.
        let [first, second] =
            [first, second].map(|point| unsafe { outputs(point, count, duel.param_count) });
        let (first, second, pair) = (first?, second?, duel.contest.ask());
        fill(first, pair.first());
        fill(second, pair.second());
        id.write(pair.id().to_bits());
        Ok(())
    })
}

/// Takes the `VmrpWinner` of the pair `id`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_duel_tell(duel: *mut Duel, id: u64, winner: u32) -> Error {
    code(|| {
        // SAFETY: by the header's rules.
        let contest = unsafe { configured_mut(duel)? };
        let winner = match winner {
            code if code == Winner::First as u32 => vmrp::Winner::First,
            code if code == Winner::Second as u32 => vmrp::Winner::Second,
            code if code == Winner::Neither as u32 => vmrp::Winner::Neither,
            _ => return Err(Error::InvalidWinner),
        };
        contest.tell_for(QueryId::from_bits(id), winner)?;
        Ok(())
    })
}

/// Gives whether the run goes on, or why it stopped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_duel_status(duel: *const Duel, status: *mut Status) -> Error {
    code(|| {
        // SAFETY: by the header's rules.
        let (duel, status) = unsafe { (shared(duel)?, output(status)?) };
        status.write(duel.contest.status().into());
        Ok(())
    })
}

/// Gives the best estimate, which need not have been played. `point` has room for `count` floats.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_duel_solution(
    duel: *const Duel,
    point: *mut f32,
    count: usize,
) -> Error {
    code(|| {
        // SAFETY: by the header's rules.
        let duel = unsafe { configured(duel)? };
        // SAFETY: by the header's rules.
        fill(unsafe { outputs(point, count, duel.param_count)? }, duel.contest.solution().point());
        Ok(())
    })
}

/// Gives the number of replies in this run.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_duel_choices(duel: *const Duel, choices: *mut u64) -> Error {
    code(|| {
        // SAFETY: by the header's rules.
        let (duel, choices) = unsafe { (shared(duel)?, output(choices)?) };
        choices.write(duel.contest.choices());
        Ok(())
    })
}

/// Changes the budget, which counts from the start of the run. 0 for no limit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_duel_set_budget(duel: *mut Duel, choices: u64) -> Error {
    // SAFETY: by the header's rules.
    code(|| unsafe { configured_mut(duel) }.map(|run| run.set_budget(config::budget(choices))))
}

/// Writes the whole run to `bytes`, whose `size` must be at least VMRP_DUEL_SNAPSHOT_SIZE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_duel_save(
    duel: *const Duel,
    bytes: *mut u8,
    size: usize,
    written: *mut usize,
) -> Error {
    code(|| {
        // SAFETY: by the header's rules.
        let (duel, written) = unsafe { (configured(duel)?, output(written)?) };
        // SAFETY: by the header's rules.
        written.write(duel.contest.save(unsafe { zeroed(bytes, size, Contest::SNAPSHOT_SIZE)? })?);
        Ok(())
    })
}

/// Goes on with a saved run, in the manner of `vmrp_restore`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_duel_restore(
    duel: *mut Duel,
    bytes: *const u8,
    size: usize,
    culprit: *mut usize,
) -> Error {
    code(|| {
        // SAFETY: by the header's rules.
        let (contest, bytes, culprit) =
            unsafe { (configured_mut(duel)?, inputs(bytes, size)?, output(culprit)?) };
        contest.restore(bytes).map_err(|error| error.blame(culprit))
    })
}

unsafe fn configured<'a>(duel: *const Duel) -> Result<&'a Duel, Error> {
    // SAFETY: by the header's rules.
    let duel = unsafe { shared(duel)? };
    if duel.param_count == 0 { Err(Error::NotConfigured) } else { Ok(duel) }
}

unsafe fn configured_mut<'a>(duel: *mut Duel) -> Result<&'a mut Contest, Error> {
    // SAFETY: by the header's rules. The first reference ends before the second is made.
    unsafe {
        configured(duel)?;
        Ok(&mut exclusive(duel)?.contest)
    }
}
