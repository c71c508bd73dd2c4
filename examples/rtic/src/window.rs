//! A measurement over many control periods: it lets the mirror settle, and then averages.

const SETTLE_TICKS: u32 = 16;
pub const TICKS: u32 = SETTLE_TICKS + 32;

pub struct Window {
    ticks: u32,
    sum: f32,
}

impl Window {
    pub const EMPTY: Self = Self { ticks: 0, sum: 0.0 };

    /// Gives the mean when the window is full, and begins the next.
    pub fn add(&mut self, reading: f32) -> Option<f32> {
        self.ticks += 1;
        if self.ticks > SETTLE_TICKS {
            self.sum += reading;
        }
        let full = (self.ticks == TICKS).then(|| core::mem::replace(self, Self::EMPTY))?;
        Some(full.sum / (TICKS - SETTLE_TICKS) as f32)
    }
}
