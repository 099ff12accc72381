//! Places nodes in layers and routes edges between them without Graphviz, by the graphlay crate.

use graphlay::{
    Direction, Effort, EffortBudget, GraphBuilder, LayoutOptions, NodeId, RankConstraint, RoutingStyle, Size,
};

use super::{MOST_POLISHED, routes, sizes};
use crate::base::error::{Error, Result};
use crate::write::diagram::geometry::{Cubic, Point, Rect, point, straight};
use crate::write::diagram::placement::{PlacedBox, Placement, Route};
use crate::write::diagram::scene::{Arrangement, Panel};
use crate::write::diagram::shape::{NodeShape, Shape};

/// How far from a bend an edge starts to curve.
const BEND: f64 = 14.0;
/// The room for the label of a cluster.
const HEADER: f64 = 14.0;

fn size(size: Point) -> Size {
    Size::new(size.x.max(1.0), size.y.max(1.0))
}

fn options(panel: &Panel, is_large: bool) -> LayoutOptions {
    let mut options = LayoutOptions::layered_default();
    options.direction = if panel.is_sideways() { Direction::LeftRight } else { Direction::TopBottom };
    options.routing.style = RoutingStyle::Diagonal;
    options.spacing.layer_gap = 32.0;
    options.spacing.node_gap = 22.0;
    options.spacing.dummy_gap = 12.0;
    options.spacing.isolated_gap = 22.0;
    options.spacing.port_gap = 6.0;
    options.spacing.port_stroke_clear = 3.0;
    options.spacing.stub = 9.0;
    options.spacing.edge_label_margin = 18.0;
    options.spacing.compound_padding = 10.0;
    options.spacing.compound_header = HEADER;
    options.routing.lane_gap = 2.0;
    if is_large {
        // The network simplex gives straighter edges than this method, Brandes and Köpf's, but takes quadratic time.
        options.coords.placement = graphlay::CrossPlacement::BrandesKoepf;
        options.effort = Effort::Custom(EffortBudget {
            order_seeds: 1,
            order_sweeps: 2,
            exhaustive_layer_max: 3,
            sifting_rounds: 0,
            pullin_rounds: 1,
            kick_patience: 0,
        });
    }
    options
}

/// The line through `corners`, with each of them rounded.
fn smooth(corners: &[Point]) -> Vec<Cubic> {
    let mut cubics = Vec::new();
    let mut at = corners[0];
    for three in corners.windows(3) {
        let near = |other: Point, most: f64| {
            three[1] + (other - three[1]).with_length(BEND.min((other - three[1]).length() * most))
        };
        let before = near(three[0], 0.5);
        let after = near(three[2], 0.3);
        cubics.push(straight(at, before));
        cubics.push([before, before.towards(three[1], 2.0 / 3.0), after.towards(three[1], 2.0 / 3.0), after]);
        at = after;
    }
    cubics.push(straight(at, corners[corners.len() - 1]));
    cubics
}

pub(super) fn place(panel: &Panel) -> Result<Placement> {
    let edges: Vec<_> = panel.laid_out_edges().collect();
    let mut builder = GraphBuilder::new();
    let is_large = edges.len() > MOST_POLISHED;
    let mut nodes = Vec::new();
    for (node, room) in panel.nodes.iter().zip(sizes(panel)) {
        let is_round = NodeShape::of(node.fitted().attributes()).outline == Shape::Ellipse;
        let shape = if is_round { graphlay::Shape::Ellipse } else { graphlay::Shape::default() };
        nodes.push(graphlay::Node { size: size(room), shape, ..Default::default() });
    }
    if let Arrangement::Levels(levels) = &panel.arrangement {
        for (level, rank) in levels.iter().zip(0..) {
            for &node in level {
                nodes[node].rank = RankConstraint::Fixed(rank);
            }
        }
    }
    // Each cluster is a further node, which holds others. A later one stands inside an earlier one.
    // A large panel goes without them.
    let mut clusters = vec![None; panel.groups.len()];
    let groups = if is_large { &[] } else { &panel.groups[..] };
    for (index, group) in groups.iter().enumerate().filter(|(_, group)| group.is_cluster && !group.nodes.is_empty()) {
        let id = NodeId(nodes.len() as u32);
        let parent = nodes[group.nodes[0]].parent;
        if group.nodes.iter().all(|&node| nodes[node].parent == parent) {
            for &node in &group.nodes {
                nodes[node].parent = Some(id);
            }
            let room =
                routes::label_size(group.attributes.attributes(), "label").unwrap_or_default() + point(16.0, 0.0);
            nodes.push(graphlay::Node { size: size(room), parent, ..Default::default() });
            clusters[index] = Some(id.index());
        }
    }
    for node in nodes {
        builder.add_node(node);
    }
    for (_, edge) in &edges {
        let label_size = routes::label_size(edge.attributes.attributes(), "label").map(size);
        let unlabelled = graphlay::Edge::new(NodeId(edge.tail as u32), NodeId(edge.head as u32));
        builder.add_edge(graphlay::Edge { label_size, ..unlabelled });
    }
    let layout = graphlay::layout(&builder.build(), &options(panel, is_large)).map_err(|error| {
        Error::input(format!("this graph could not be laid out: {error}"))
            .with_help("install Graphviz, from graphviz.org")
    })?;

    let mirror = match panel.canvas.value("rankdir") {
        Some(b"RL") => point(-1.0, 1.0),
        Some(b"BT") => point(1.0, -1.0),
        _ => point(1.0, 1.0),
    };
    let ours = |theirs: graphlay::Point| point(theirs.x * mirror.x, theirs.y * mirror.y);
    let frame = |node: usize| {
        let placed = &layout.nodes[node];
        Rect::around(ours(placed.center), point(placed.size.width, placed.size.height))
    };
    let mut placed_routes = vec![Route::default(); panel.edges.len()];
    for (&(index, edge), route) in edges.iter().zip(&layout.edges).filter(|(_, route)| route.points.len() > 1) {
        let corners: Vec<_> = route.points.iter().copied().map(ours).collect();
        placed_routes[index] = routes::along(panel, edge, &smooth(&corners));
    }
    let cluster = |node: usize| PlacedBox {
        frame: frame(node),
        label: Some(point(frame(node).center().x, frame(node).low.y + HEADER * 0.8)),
    };
    Ok(Placement {
        nodes: (0..panel.nodes.len()).map(|node| frame(node).into()).collect(),
        routes: placed_routes,
        groups: clusters.into_iter().map(|node| node.map(cluster)).collect(),
        ..Placement::default()
    })
}
