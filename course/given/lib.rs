//! What runs the steps. You need not read it, and marking uses its own.

pub mod runner;
pub mod support;

// Makes Cargo build again when another copy has used its folder of builds: see `.cargo/config.toml`.
const _: Option<&str> = option_env!("WORKBOOK_COPY");
