//! Seeded random streams.
//!
//! A stream is named by a path of numbers, such as (seed, table, block, seat), never by a thread.
//! The sampling methods live here so that a seed gives the same game in every release.

use std::convert::Infallible;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng as _, SeedableRng, TryRng};
use sha2::{Digest, Sha256};

use super::error::{Error, Result};

/// A fast, reproducible random generator.
///
/// It implements the traits of `rand` 0.10, so that crate's methods and `rand_distr` work with it.
#[derive(Clone, Debug)]
pub struct Rng(Xoshiro256PlusPlus);

/// The seed of the stream that `path` names under `seed`.
#[inline]
pub fn derive_seed(seed: u64, path: &[u64]) -> u64 {
    path.iter().fold(mix(seed), |state, &step| mix(state.rotate_left(23) ^ step))
}

/// A seed for outside code, from which `seed` cannot be worked out. [`derive_seed`] can be undone,
/// and a few 31-bit parts of its results are enough to find the seed of every deal.
pub(crate) fn one_way(seed: u64) -> u64 {
    let hash = Sha256::digest(seed.to_le_bytes());
    u64::from_le_bytes(std::array::from_fn(|index| hash[index]))
}

/// A seed that nobody can guess. It has 53 bits, which every reader of JSON holds exactly.
pub(crate) fn draw_seed() -> Result<u64> {
    let refusal = |cause| Error::failure(format!("cannot draw a seed: {cause}; give --seed"));
    getrandom::u64().map(|bits| bits >> 11).map_err(refusal)
}

/// A run's seed. By default it is 0, but outside code could work out every deal from that.
pub(crate) fn choose_seed(given: Option<u64>, is_external: bool) -> Result<u64> {
    match given {
        None if is_external => draw_seed(),
        _ => Ok(given.unwrap_or(0)),
    }
}

/// The SplitMix64 output function.
#[inline]
fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ (value >> 31)
}

impl Rng {
    /// The generator for `seed`.
    #[inline]
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// The stream that `path` names under `seed`.
    #[inline]
    pub fn stream(seed: u64, path: &[u64]) -> Self {
        Self::new(derive_seed(seed, path))
    }

    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A uniform number in `0..bound`, with a bias below `bound / 2^64`.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    /// A uniform number in `[0, 1)`.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// True with the given probability.
    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        self.unit() < probability
    }

    /// A uniform choice among `items`.
    ///
    /// # Panics
    /// If `items` is empty.
    #[inline]
    pub fn choose<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// Puts `items` in a uniformly random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// An index, in proportion to `weights`. At least one weight must be positive.
    #[inline]
    pub fn weighted<W: Copy + Into<f64>>(&mut self, weights: &[W]) -> usize {
        let total: f64 = weights.iter().map(|&weight| weight.into()).sum();
        let mut left = self.unit() * total;
        let mut chosen = 0;
        for (index, &weight) in weights.iter().enumerate() {
            if weight.into() > 0.0 {
                chosen = index;
                left -= weight.into();
                if left < 0.0 {
                    break;
                }
            }
        }
        chosen
    }
}

impl TryRng for Rng {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.0.try_next_u32()
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.0.try_next_u64()
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.try_fill_bytes(bytes)
    }
}

impl SeedableRng for Rng {
    type Seed = [u8; 32];

    fn from_seed(seed: [u8; 32]) -> Self {
        Self(Xoshiro256PlusPlus::from_seed(seed))
    }

    fn seed_from_u64(seed: u64) -> Self {
        Self::new(seed)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn mixing_matches_the_splitmix_reference() {
        assert_eq!(mix(1234567), 6457827717110365317);
    }

    #[test]
    fn the_one_way_step_is_sha_256() {
        // `head -c 8 /dev/zero | sha256sum` begins so.
        assert_eq!(one_way(0).swap_bytes(), 0xaf55_70f5_a181_0b7a);
    }

    #[test]
    fn rand_draws_from_the_same_stream() {
        use rand::RngExt;
        assert_eq!(Rng::seed_from_u64(3).random::<u64>(), Rng::new(3).bits());
    }

    #[test]
    fn nearby_paths_name_different_streams() {
        let mut seeds = HashSet::new();
        for a in 0..20 {
            for b in 0..20 {
                assert!(seeds.insert(derive_seed(a, &[b])));
                assert!((0..20).all(|c| seeds.insert(derive_seed(a, &[b, c]))));
            }
        }
    }

    #[test]
    fn weighted_choice_follows_the_weights() {
        let mut rng = Rng::new(1);
        let mut counts = [0i32; 4];
        for _ in 0..40_000 {
            counts[rng.weighted(&[1.0f32, 0.0, 3.0, 0.0])] += 1;
        }
        assert_eq!((counts[1], counts[3]), (0, 0));
        assert!((counts[0] - 10_000).abs() < 350, "{counts:?}");
    }
}
