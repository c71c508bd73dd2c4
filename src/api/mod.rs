//! The plain types that the user and every layer exchange.

pub mod config;
pub mod error;
pub mod param;
pub mod query;
pub mod report;
pub mod settings;
pub mod solution;
pub mod status;
