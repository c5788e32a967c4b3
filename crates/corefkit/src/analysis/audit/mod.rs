//! How each measure treats crude and damaged responses to one key (Popescu-Belis 2002, section 5).

mod damage;
mod result;
mod study;

pub use damage::{Damage, STEPS};
pub use result::{Audit, Behaviour};
pub use study::audit;
