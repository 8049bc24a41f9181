//! report_page
