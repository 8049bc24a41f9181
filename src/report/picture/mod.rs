//! Pictures as SVG, DOT and LaTeX.
//!
//! A picture is a `Graph` or a `Grid`. `layers` and `routes` lay a graph out, for SVG and LaTeX alike.

#![allow(clippy::float_arithmetic, reason = "where things stand on a page decides no verdict")]

mod dot;
mod geometry;
mod graph;
pub(super) mod grid;
mod label;
mod layers;
mod order;
mod routes;
mod svg;
mod tex;
mod tex_label;

use crate::limits::Limit;
use crate::outcome::Picture;
use graph::Graph;
use grid::Grid;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("too large to draw: {0}")]
    TooLarge(#[from] Limit),
    #[error("DOT describes graphs, and this is a matrix; draw it with `--format svg` or `--format tex`")]
    NotAGraph,
    #[error("this picture is too large for TeX; draw it with `--format svg`")]
    TooLargeForTex,
}

enum Figure {
    Graph(Graph),
    Grid(Grid),
}

impl Figure {
    fn of(picture: &Picture) -> Result<Self, Error> {
        Ok(match picture {
            Picture::Diagram(diagram) => Self::Graph(Graph::of_diagram(diagram)?),
            Picture::Lattice(lattice) => Self::Graph(Graph::of_lattice(lattice)?),
            Picture::World(world) => Self::Graph(Graph::of_world(world)?),
            Picture::Map(map) => Self::Grid(Grid::of_map(map)),
            Picture::Vector(vector, labels) => Self::Grid(Grid::of_vector(vector, labels)),
            Picture::Subspace(space) => Self::Grid(Grid::of_space(space)),
        })
    }
}

pub fn svg(picture: &Picture) -> Result<String, Error> {
    Ok(match Figure::of(picture)? {
        Figure::Graph(graph) => svg::graph(&graph),
        Figure::Grid(grid) => svg::grid(&grid),
    })
}

pub fn dot(picture: &Picture) -> Result<String, Error> {
    match Figure::of(picture)? {
        Figure::Graph(graph) => Ok(dot::graph(&graph)),
        Figure::Grid(_) => Err(Error::NotAGraph),
    }
}

pub fn tex(picture: &Picture) -> Result<String, Error> {
    match Figure::of(picture)? {
        Figure::Graph(graph) => tex::graph(&graph),
        Figure::Grid(grid) => Ok(tex::grid(&grid)),
    }
}
