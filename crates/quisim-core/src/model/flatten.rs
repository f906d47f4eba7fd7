//! Turns the diagram into the graph that is run.

use crate::graph::{Diagram, Graph};

pub(super) fn flatten(diagram: &Diagram) -> Graph {
    Graph(diagram.0.clone())
}
