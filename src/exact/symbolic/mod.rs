//! Numbers that depend on parameters, and the cells within which their signs are fixed.

mod cell;
mod dense;
mod factor;
mod function;
mod long;
mod polynomial;
mod print;
mod region;
mod roots;
mod signs;

pub use cell::{Cell, End, Parameter, Range};
pub use dense::Dense;
pub use function::Function;
pub use polynomial::{Polynomial, Variable};
pub use region::region;
pub use signs::Explorer;
