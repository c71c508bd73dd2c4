//! The gait of the round in progress, with the state that only it needs.

use super::{Sprint, Survey, Sweep};
use crate::math::float::Float;
use crate::snapshot::{Reader, Stored, Writer};

#[derive(Clone, Debug)]
pub enum Gait<T> {
    Sweep(Sweep<T>),
    Sprint(Sprint<T>),
    Survey(Survey),
}

/// A tag, and then room for the largest gait.
impl<T: Float> Stored for Gait<T> {
    const STORED_SIZE: usize = 1 + Sweep::<T>::STORED_SIZE;

    fn write(&self, writer: &mut Writer<'_>) {
        writer.padded(Self::STORED_SIZE, |writer| match self {
            Self::Sweep(sweep) => write_tagged(0, sweep, writer),
            Self::Sprint(sprint) => write_tagged(1, sprint, writer),
            Self::Survey(survey) => write_tagged(2, survey, writer),
        });
    }

    fn read(&mut self, reader: &mut Reader<'_>) {
        let gait = reader.padded(Self::STORED_SIZE, |reader| match reader.take::<u8>() {
            0 => Self::Sweep(read_over(Sweep::FIRST, reader)),
            1 => Self::Sprint(read_over(Sprint::EMPTY, reader)),
            tag => {
                reader.require(tag == 2);
                Self::Survey(read_over(Survey::OVER, reader))
            }
        });
        reader.store(self, gait);
    }
}

fn write_tagged(tag: u8, gait: &impl Stored, writer: &mut Writer<'_>) {
    writer.put(tag);
    gait.write(writer);
}

fn read_over<S: Stored>(mut gait: S, reader: &mut Reader<'_>) -> S {
    gait.read(reader);
    gait
}
