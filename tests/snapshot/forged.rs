//! No snapshot with a right checksum makes a call panic or hang, or leave the declared settings.

use kit::declared::Declared;
use kit::real::Real;
use kit::seal::{CHECKSUM_SIZE, seal};
use kit::setup::FROZEN_PARAMS;

use crate::job::Point;
use crate::kind::{ADAPTIVE, LEAN, VARIABLE, WITH_BOTH, each};
use crate::record::Record;
use crate::run::Run;

fn is_setting(point: &Point) -> bool {
    let admits = |(param, &x): (&Declared, &f64)| param.map(f32::narrow).admits(x as f32, 0.0);
    FROZEN_PARAMS.iter().zip(point).all(admits)
}

/// Writes an awkward number at each offset in turn.
fn forge_each_field(bytes: &[u8], fresh: &Run) {
    let numbers = [f32::NAN, f32::INFINITY, 3e38, -1.0, 0.0, 1e-40, f32::from_bits(u32::MAX)];
    for offset in 0..bytes.len() - 2 * CHECKSUM_SIZE {
        let (mut forged, mut run, number) = (bytes.to_vec(), fresh.clone(), numbers[offset % 7]);
        forged[offset..][..4].copy_from_slice(&number.to_le_bytes());
        seal(&mut forged);
        let opened = if offset % 3 > 0 { run.restore(&forged) } else { run.carry_over(&forged) };
        for _ in (0..4).filter(|_| opened.is_ok()) {
            let points = [run.ask().point, run.solution().point];
            assert!(points.iter().all(is_setting), "{number} at {offset}: {}", run.answers());
            run.evaluate(1);
        }
    }
}

#[test]
fn no_forged_number_does_harm() {
    for kind in each([WITH_BOTH, LEAN, VARIABLE]) {
        forge_each_field(&kind.under_way().save(), &kind.fresh());
    }
}

#[test]
fn nor_does_one_in_an_earlier_format() {
    for (kind, format) in each([ADAPTIVE, WITH_BOTH, WITH_BOTH]).zip(["1.1", "2.1", "3.1"]) {
        forge_each_field(&Record::of(kind, format).bytes(), &kind.fresh());
    }
}

#[test]
fn nor_does_a_body_that_is_cut_short() {
    for kind in each([WITH_BOTH, LEAN]) {
        let (bytes, mut run) = (kind.under_way().save(), kind.fresh());
        for length in (0..bytes.len()).step_by(5) {
            let mut cut = bytes[..length].to_vec();
            seal(&mut cut);
            _ = run.restore(&cut);
            run.evaluate(3);
            assert!(is_setting(&run.ask().point), "{length} bytes: {}", run.answers());
        }
    }
}
