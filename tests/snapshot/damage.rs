//! What flash and power cuts do to bytes is refused, with its cause.

use vmrp::SnapshotError::*;

use crate::kind::{LEAN, WITH_BOTH, each, singles};
use crate::layout::Layout;

#[test]
fn every_truncation_is_refused() {
    for kind in singles() {
        let (bytes, mut run) = (kind.under_way().save(), kind.fresh());
        for length in 0..bytes.len() {
            assert_eq!(run.restore(&bytes[..length]), Err(Truncated), "{length} bytes");
        }
        assert!(run.state() == kind.fresh().state());
    }
}

#[test]
fn a_flipped_bit_is_refused_wherever_it_is() {
    for kind in each([WITH_BOTH, LEAN]) {
        let (layout, mut run) = (Layout::of(&kind.under_way()), kind.fresh());
        let (magic, length) = (layout.range("magic"), layout.range("length"));
        let in_header = (0..8 * layout.range("parameters").end).map(|bit| (bit / 8, bit % 8));
        for (index, bit) in in_header.chain((0..layout.bytes.len()).map(|at| (at, at % 8))) {
            let mut damaged = layout.bytes.clone();
            damaged[index] ^= 1 << bit;
            let cause = match index {
                _ if magic.contains(&index) => NotASnapshot,
                _ if length.contains(&index) && damaged[index] > layout.bytes[index] => Truncated,
                _ => Damaged,
            };
            assert_eq!(run.restore(&damaged), Err(cause), "bit {bit} of byte {index}");
        }
        assert!(run.state() == kind.fresh().state());
    }
}

#[test]
fn a_write_to_erased_flash_that_is_cut_short_is_refused_as_damage() {
    for kind in each([WITH_BOTH, LEAN]) {
        let (layout, mut run) = (Layout::of(&kind.under_way()), kind.fresh());
        let magic = layout.range("magic");
        for erased in [0x00, 0xFF] {
            for written in 0..=layout.bytes.iter().rposition(|&byte| byte != erased).unwrap() {
                let mut page = [erased; 8192];
                page[..written].copy_from_slice(&layout.bytes[..written]);
                let causes: &[_] = match written {
                    0 => &[Erased],
                    _ if written < magic.end => &[NotASnapshot],
                    _ => &[Truncated, Damaged],
                };
                let cause = run.restore(&page).unwrap_err();
                assert!(causes.contains(&cause), "{written} bytes over {erased:#x}: {cause}");
            }
        }
        assert!(run.state() == kind.fresh().state());
    }
}

#[test]
fn other_data_is_not_a_snapshot() {
    assert_eq!(LEAN.under_way().refusal(b"kp = 2.5\nki = 0.1\nkd = 0.0\n"), NotASnapshot);
}

#[test]
fn a_short_buffer_is_refused_and_left_alone() {
    for run in singles().map(|kind| kind.under_way()) {
        for length in 0..run.snapshot_size() {
            let mut buffer = vec![0x5A; length];
            assert_eq!(run.save_to(&mut buffer), Err(BufferTooSmall));
            assert_eq!(buffer, vec![0x5A; length]);
        }
    }
}
