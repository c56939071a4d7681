//! Geometry and movement: topologies, terrain, elevation, edges, facing, reach, paths, sight and areas.
//!
//! Everything here is integer arithmetic on flat arrays. A [`Board`] is the fixed shape, a
//! [`Ground`] is what lies and stands on it, and a [`Search`] holds the scratch space that lets
//! queries run without allocating.

mod area;
mod camps;
mod cell_list;
mod cell_set;
mod costs;
mod crossing;
mod facing;
mod flood;
mod graph;
mod ground;
mod queue;
mod relief;
mod search;
mod shape;
mod sight;
mod step;
mod stepping;
mod threat;
mod topology;

pub use area::{Area, Shape};
pub(crate) use cell_set::CellSet;
pub use costs::{Costs, Diagonals, Entry, Mover, Toll};
pub use crossing::Hindrance;
pub use facing::{Facing, Side};
pub(crate) use graph::MAX_GRAPH_CELLS;
pub use ground::{Ground, Presence, TerrainId};
pub use relief::{Edge, EdgeId, MAX_ELEVATION, Relief};
pub use search::{Search, UNREACHABLE};
pub use shape::{Board, Cell, MAX_SIDE, Offset};
pub use sight::Sight;
pub use step::StepRule;
pub(crate) use threat::threatened;
pub use topology::Topology;
