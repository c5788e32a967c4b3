//! A table of weights that learns by AdaGrad.
//!
//! A feature's weight is in the slot that its hash picks, so the table needs no list of features and never grows. The
//! few features that share a slot only add noise.

/// The number of slots, a power of two. With fewer, a large corpus has too many features that share one.
const SLOTS: usize = 1 << 19;

/// Keeps a weight from jumping at the first small error that it meets.
const CAUTION: f32 = 0.2;

#[derive(Clone)]
pub(super) struct Weights {
    values: Box<[f32; SLOTS]>,
    /// The sum of the squared errors that each weight was corrected for. The greater it is, the less the weight moves.
    squares: Box<[f32; SLOTS]>,
}

impl Weights {
    /// All are 0.
    pub fn new() -> Self {
        Self { values: zeros(), squares: zeros() }
    }

    /// The sum of the weights that `features` have in each of `contexts`.
    pub fn sum(&self, features: &[u32], contexts: &[u32]) -> f32 {
        let (fours, rest) = contexts.as_chunks::<4>();
        let mut sum = 0.0;
        for &four in fours {
            sum += self.sum_side_by_side(features, four);
        }
        for &context in rest {
            sum += self.sum_side_by_side(features, [context]);
        }
        sum
    }

    /// With a sum for each context, no addition has to wait for the one before.
    fn sum_side_by_side<const N: usize>(&self, features: &[u32], contexts: [u32; N]) -> f32 {
        let mut sums = [0.0; N];
        for &feature in features {
            for (sum, context) in sums.iter_mut().zip(contexts) {
                *sum += self.values[slot(feature, context)];
            }
        }
        sums.iter().sum()
    }

    /// Moves that sum against `error`, which is the predicted probability less the true one.
    pub fn correct(&mut self, features: &[u32], contexts: &[u32], error: f32, rate: f32) {
        for &context in contexts {
            for &feature in features {
                let slot = slot(feature, context);
                self.squares[slot] += error * error;
                self.values[slot] -= rate * error / (CAUTION + self.squares[slot]).sqrt();
            }
        }
    }
}

/// A feature's weights for the contexts 0 to 7 lie side by side, so that one read from memory brings them all.
fn slot(feature: u32, context: u32) -> usize {
    (feature ^ context) as usize % SLOTS
}

fn zeros() -> Box<[f32; SLOTS]> {
    vec![0.0; SLOTS].into_boxed_slice().try_into().expect("it has that many")
}
