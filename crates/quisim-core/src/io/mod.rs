//! Reading data files, writing tables, and packing a model with its files.

pub mod data;
pub mod files;
pub mod folder;
pub mod parcel;
pub mod table;
