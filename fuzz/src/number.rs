//! Numbers of either width, all held as `f64`, with the awkward ones made likely.

use arbitrary::{Result, Unstructured};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Width {
    F32,
    F64,
}

impl Width {
    pub const fn of<T>() -> Self {
        if size_of::<T>() == 4 { Self::F32 } else { Self::F64 }
    }

    pub fn epsilon(self) -> f64 {
        self.choose(f32::EPSILON, f64::EPSILON)
    }

    pub fn huge(self) -> f64 {
        self.choose(f32::MAX, f64::MAX)
    }

    pub fn tiny(self) -> f64 {
        self.choose(f32::MIN_POSITIVE, f64::MIN_POSITIVE)
    }

    pub fn round(self, number: f64) -> f64 {
        self.choose(number as f32, number)
    }

    pub fn bytes(self, number: f64) -> Vec<u8> {
        match self {
            Self::F32 => (number as f32).to_le_bytes().into(),
            Self::F64 => number.to_le_bytes().into(),
        }
    }

    /// Any number of this width.
    pub fn draw(self, input: &mut Unstructured) -> Result<f64> {
        let (huge, tiny) = (self.huge(), self.tiny());
        let subnormal = tiny * self.epsilon();
        let extremes = [0.0, subnormal, tiny, self.epsilon(), huge / 2.0, huge, f64::INFINITY];
        let (kind, negative) = (input.int_in_range(0..=5)?, input.arbitrary::<bool>()?);
        let size = match kind {
            0 => input.arbitrary::<u8>()?.into(),
            1 => f64::from(input.arbitrary::<u8>()?) / 10.0,
            2 => huge.powf(f64::from(input.arbitrary::<i8>()?) / 127.0),
            3 => *input.choose(&extremes)?,
            4 => self.choose(input.arbitrary()?, input.arbitrary()?),
            _ => *input.choose(&[1.0, 0.5, 1e-3, 1e6, f64::NAN])?,
        };
        Ok(self.round(if negative { -size } else { size }))
    }

    fn choose(self, single: f32, double: f64) -> f64 {
        match self {
            Self::F32 => single.into(),
            Self::F64 => double,
        }
    }
}

/// Draws a setting, or leaves it out.
pub fn maybe<V>(
    input: &mut Unstructured,
    draw: impl FnOnce(&mut Unstructured) -> Result<V>,
) -> Result<Option<V>> {
    input.arbitrary::<bool>()?.then(|| draw(input)).transpose()
}
