//! Drives the whole window with pointer and keys, without a display.

mod agents;
mod building;
mod canvas;
mod decisions;
mod driver;
mod figures;
mod files;
mod fitting;
mod forms;
mod monkey;
mod newcomer;
mod panels;
mod permission;
mod printing;
mod processes;
mod running;
mod saving;
mod scene;
mod sharing;
mod stocks;
mod study;
mod submodels;
mod warmup;
