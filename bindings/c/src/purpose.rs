//! A query's purpose as a code.

/// Why a point is asked for.
#[derive(Clone, Copy, Debug)]
#[repr(i32)]
pub enum Purpose {
    /// It is one of a few points along a line.
    Line = 0,
    /// It is expected to be better.
    Step = 1,
    /// It is for learning how the cost behaves.
    Probe = 2,
    /// It is the start or has been run before, and is measured to be sure.
    Repeat = 3,
    /// It is a stop on the way to a point beyond the move caps.
    OnTheWay = 4,
    /// A purpose that has no code of its own.
    Other = -1,
}

impl From<vmrp::Purpose> for Purpose {
    fn from(purpose: vmrp::Purpose) -> Self {
        match purpose {
            vmrp::Purpose::Line => Self::Line,
            vmrp::Purpose::Step => Self::Step,
            vmrp::Purpose::Probe => Self::Probe,
            vmrp::Purpose::Repeat => Self::Repeat,
            vmrp::Purpose::OnTheWay => Self::OnTheWay,
            _ => Self::Other,
        }
    }
}
