//! Reading data files, and writing tables.

pub mod data;
pub mod files;
pub mod folder;
pub mod table;
