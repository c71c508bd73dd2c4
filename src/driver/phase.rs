//! What the point being measured is for.

use crate::snapshot::stored_enum;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase<T> {
    /// The method's trial.
    Trial,
    /// The centre, between rounds, which then becomes the answer or is given up. If it has moved,
    /// this `share` of its value comes from the new readings.
    Check { share: T },
    /// A random point: where a restart begins, or near a point that keeps failing.
    Landing { failures: u16 },
    /// An answer that kept failing, now that another point has worked.
    Recall,
    /// A point that seems better than the centre, though the search did not go there.
    Audit,
    /// A solution that seems to have reached the target.
    Confirm { left: u8 },
    /// The centre with one parameter moved, before the search stalls.
    Neighbour { side: u32, steps: T },
    /// Further in the same direction, since the neighbour was better.
    Onward { side: u32, steps: T },
    /// The start, after a run that saw only noise.
    Homecoming,
}

stored_enum!(Phase<T>, size 5 + T::SIZE, {
    0 => Trial,
    1 => Check { share },
    2 => Landing { failures },
    3 => Recall,
    4 => Audit,
    5 => Confirm { left },
    6 => Neighbour { side, steps },
    7 => Onward { side, steps },
    8 => Homecoming,
});
