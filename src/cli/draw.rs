//! `verify draw FILE EXPR`

use super::Failure;
use super::outputs::Printer;

#[derive(clap::Args)]
pub struct Draw {}

impl Draw {
    pub fn run(&self, _: &mut Printer) -> Result<u8, Failure> {
        Ok(2)
    }
}
