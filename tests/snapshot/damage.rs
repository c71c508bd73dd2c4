//! What flash and power cuts do to bytes is refused, with its cause.

use vmrp::SnapshotError::*;

use crate::job::{Tuner, fresh, refusal, save, under_way};
use crate::layout::Layout;

for_every_kind!(
    fn every_truncation_is_refused<T, M>() {
        let bytes = save(&under_way::<T, M>());
        for length in 0..bytes.len() {
            assert_eq!(refusal(fresh::<T, M>(), &bytes[..length]), Truncated, "{length} bytes");
        }
    }

    fn every_flipped_bit_is_refused<T, M>() {
        let (bytes, layout) = (save(&under_way::<T, M>()), Layout::of::<T, M>());
        let mut optimizer = fresh::<T, M>();
        for (index, bit) in (0..bytes.len()).flat_map(|index| (0..8).map(move |bit| (index, bit))) {
            let mut damaged = bytes.clone();
            damaged[index] ^= 1 << bit;
            let is_longer =
                layout.range("length").contains(&index) && damaged[index] > bytes[index];
            let cause = match index {
                _ if layout.range("magic").contains(&index) => NotASnapshot,
                _ if is_longer => Truncated,
                _ => Damaged,
            };
            assert_eq!(optimizer.restore(&damaged), Err(cause), "bit {bit} of byte {index}");
        }
        assert_eq!(format!("{optimizer:?}"), format!("{:?}", fresh::<T, M>()));
    }

    fn a_write_to_erased_flash_that_is_cut_short_is_refused_as_damage<T, M>() {
        let bytes = save(&under_way::<T, M>());
        let magic = Layout::of::<T, M>().range("magic");
        for erased in [0x00, 0xFF] {
            for written in 0..=bytes.iter().rposition(|&byte| byte != erased).unwrap() {
                let mut page = [erased; 4096];
                page[..written].copy_from_slice(&bytes[..written]);
                let causes: &[_] = match written {
                    0 => &[Erased],
                    _ if written < magic.end => &[NotASnapshot],
                    _ => &[Truncated, Damaged],
                };
                let cause = refusal(fresh::<T, M>(), &page);
                assert!(causes.contains(&cause), "{written} bytes over {erased:#x}: {cause}");
            }
        }
    }

    fn other_data_is_not_a_snapshot<T, M>() {
        assert_eq!(refusal(under_way::<T, M>(), b"kp = 2.5\nki = 0.1\nkd = 0.0\n"), NotASnapshot);
    }

    fn a_short_buffer_is_refused_and_left_alone<T, M>() {
        let optimizer = under_way::<T, M>();
        for length in 0..Tuner::<T, M>::SNAPSHOT_SIZE {
            let mut buffer = vec![0x5A; length];
            assert_eq!(optimizer.save(&mut buffer), Err(BufferTooSmall));
            assert_eq!(buffer, vec![0x5A; length]);
        }
    }
);
