//! Values as pictures.

use super::Run;
use crate::eval::error::Result;

/// Which pictures a run makes.
#[derive(Clone, Debug, Default)]
pub enum Pictures {
    #[default]
    None,
    /// Those that a report shows, with the source texts.
    ForReport,
}

impl Run<'_> {
    /// Called after the statements of each file, while its definitions are still in scope.
    pub(super) fn finish_pictures(&mut self) -> Result<()> {
        let _ = &self.pictures;
        Ok(())
    }
}
