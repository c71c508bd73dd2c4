use super::*;
#[derive(Clone, Copy, Debug)]
pub struct Fit<T> {
    x: T,
}
crate::snapshot::word!(Fit<T>{x:T});
#[derive(Clone, Debug)]
pub struct Model<T, const N: usize, const R: usize> {
    p: [[T; N]; R],
}
stored!(Model<T;N,R>{p:[[T;N];R]});
impl<T: Float, const N: usize, const R: usize> Model<T, N, R> {
    pub const EMPTY: Self = Self { p: [[T::ZERO; N]; R] };
    pub fn clear(&mut self) {}
    pub fn inherit(&mut self, _: &Lineage<T, N>) {}
    pub fn settle<const L: usize>(&mut self, _: &Observation<T, R, L>, _: bool) {}
}
impl<T: Float> Fit<T> {
    pub fn begin_round<const N: usize, const R: usize, const L: usize>(
        _: &mut Gait<T>,
        _: &mut Model<T, N, R>,
        _: &mut Field<'_, T, N, L>,
    ) -> bool {
        false
    }
    pub fn tell<const N: usize, const R: usize, const L: usize>(
        &mut self,
        _: Option<&Observation<T, R, L>>,
        _: &mut Model<T, N, R>,
        _: &mut Field<'_, T, N, L>,
    ) -> Option<Round<T>> {
        None
    }
}
