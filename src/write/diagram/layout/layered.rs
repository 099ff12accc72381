//! Places nodes in layers and routes edges between them without Graphviz, by the graphlay crate.

use graphlay::{
    Direction, Effort, EffortBudget, GraphBuilder, LayoutOptions, NodeId, RankConstraint, RoutingStyle, Size,
};

use super::{routes, sizes};
use crate::base::error::{Error, Result};
use crate::write::diagram::body::{Body, Shape};
use crate::write::diagram::geometry::{Cubic, Point, Rect, point, straight};
use crate::write::diagram::placement::{Placement, Route, Spot};
use crate::write::diagram::scene::{Arrangement, Panel, Presence};

/// In a panel with more edges than this, the search for few crossings is cut short, and clusters are left out.
const MOST_POLISHED: usize = 300;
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
    let spacing = &mut options.spacing;
    (spacing.layer_gap, spacing.node_gap, spacing.dummy_gap, spacing.isolated_gap) = (32.0, 22.0, 12.0, 22.0);
    (spacing.port_gap, spacing.port_stroke_clear, spacing.stub, spacing.edge_label_margin) = (6.0, 3.0, 9.0, 18.0);
    (spacing.compound_padding, spacing.compound_header) = (10.0, HEADER);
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
    let edges: Vec<_> = panel.edges.iter().enumerate().filter(|(_, edge)| edge.presence != Presence::LeftOut).collect();
    let mut builder = GraphBuilder::new();
    let is_large = edges.len() > MOST_POLISHED;
    let mut nodes: Vec<_> = panel
        .nodes
        .iter()
        .zip(sizes(panel))
        .map(|(node, room)| {
            let is_round = Body::of(node.fitted().attributes()).shape == Shape::Ellipse;
            let shape = if is_round { graphlay::Shape::Ellipse } else { graphlay::Shape::default() };
            graphlay::Node { size: size(room), shape, ..Default::default() }
        })
        .collect();
    if let Arrangement::Levels(levels) = &panel.arrangement {
        levels
            .iter()
            .zip(0..)
            .for_each(|(level, rank)| level.iter().for_each(|&node| nodes[node].rank = RankConstraint::Fixed(rank)));
    }
    // Each cluster is a further node, which holds others. A later one stands inside an earlier one.
    let mut clusters = vec![None; panel.groups.len()];
    for (index, group) in
        panel.groups.iter().enumerate().filter(|(_, it)| it.is_cluster && !it.nodes.is_empty() && !is_large)
    {
        let id = NodeId(nodes.len() as u32);
        let parent = nodes[group.nodes[0]].parent;
        if group.nodes.iter().all(|&node| nodes[node].parent == parent) {
            group.nodes.iter().for_each(|&node| nodes[node].parent = Some(id));
            let room =
                routes::label_size(group.attributes.attributes(), "label").unwrap_or_default() + point(16.0, 0.0);
            nodes.push(graphlay::Node { size: size(room), parent, ..Default::default() });
            clusters[index] = Some(id.index());
        }
    }
    nodes.into_iter().for_each(|node| _ = builder.add_node(node));
    for (_, edge) in &edges {
        let label_size = routes::label_size(edge.attributes.attributes(), "label").map(size);
        builder.add_edge(graphlay::Edge {
            label_size,
            ..graphlay::Edge::new(NodeId(edge.tail as u32), NodeId(edge.head as u32))
        });
    }
    let layout = graphlay::layout(&builder.build(), &options(panel, is_large)).map_err(|error| {
        Error::input(format!("this graph could not be laid out: {error}"))
            .with_help("install Graphviz, from graphviz.org")
    })?;

    let mirror = match panel.canvas.attributes().value("rankdir") {
        Some(b"RL") => point(-1.0, 1.0),
        Some(b"BT") => point(1.0, -1.0),
        _ => point(1.0, 1.0),
    };
    let ours = |theirs: graphlay::Point| point(theirs.x * mirror.x, theirs.y * mirror.y);
    let frame = |node: usize| {
        Rect::around(
            ours(layout.nodes[node].center),
            point(layout.nodes[node].size.width, layout.nodes[node].size.height),
        )
    };
    let mut placed_routes = vec![Route::default(); panel.edges.len()];
    for (&(index, edge), route) in edges.iter().zip(&layout.edges).filter(|(_, route)| route.points.len() > 1) {
        let corners: Vec<_> = route.points.iter().copied().map(ours).collect();
        placed_routes[index] = routes::along(panel, edge, &smooth(&corners));
    }
    let cluster = |node: usize| Spot {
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
