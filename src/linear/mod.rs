//! Finite sets, and linear algebra over them in which entries are matched by label.
//!
//! Maps and subspaces are terms, evaluated on demand and remembered. Every notion of the papers comes
//! down to the two kinds of [`Claim`].

mod affine;
mod algebra;
mod axis;
mod basis;
mod certify;
mod claim;
mod description;
mod element;
mod error;
mod factor;
mod footprint;
mod listing;
mod map;
mod norms;
mod prefixes;
mod print;
mod sample;
mod set;
mod subspace;
mod table;
mod term;
mod vector;
mod walks;

pub use affine::Affine;
pub use algebra::{LinearMap, LinearSpace};
pub use axis::Axis;
pub use certify::{Certifier, Count, Statement, Uncovered};
pub use claim::{Claim, Formula, Outsider};
pub use element::{Bulk, Element, Label, Object, Sequence};
pub use error::{Error, Mismatch, Result};
pub use factor::{Answer, Obstacle};
pub use listing::Listing;
pub use map::Map;
pub use norms::Bound;
pub use prefixes::{Forest, Place, PrefixTree};
pub use print::brief;
pub use sample::Population;
pub use set::Set;
pub use subspace::Subspace;
pub use table::{Sums, Table};
pub use vector::Vector;
pub use walks::{Step, Walks};
