//! Places nodes and routes edges without Graphviz, by the layered method of the layout-rs crate.

use layout::core::base::Orientation;
use layout::core::format::{ClipHandle, RenderBackend};
pub(super) use layout::core::geometry::Point;
use layout::core::style::StyleAttr;
use layout::std_shapes::shapes::{Arrow, Element, ShapeKind};
use layout::topo::layout::VisualGraph;

use crate::error::{Error, Result};

/// The stack of the thread that runs layout-rs, which recurses along paths.
const STACK: usize = 256 << 20;

/// The room that a node needs.
#[derive(Clone, Copy)]
pub(super) struct Outline {
    pub(super) size: Point,
    pub(super) is_round: bool,
}

/// The curve of an edge.
pub(super) struct Route {
    /// The index of the edge.
    pub(super) edge: usize,
    /// A cubic Bézier curve's four points, and then two for each further curve that joins on smoothly.
    pub(super) points: Vec<Point>,
    /// Whether the curve runs from the edge's head to its tail.
    pub(super) is_reversed: bool,
}

/// Where everything goes.
pub(super) struct Placement {
    pub(super) centers: Vec<Point>,
    pub(super) routes: Vec<Route>,
}

/// Lays out the graph whose `edges` join `nodes` by index, from the top down or else from left to right.
pub(super) fn place(nodes: &[Outline], edges: &[(usize, usize)], is_sideways: bool) -> Result<Placement> {
    let orientation = if is_sideways { Orientation::LeftToRight } else { Orientation::TopToBottom };
    let placed = std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK);
        Ok::<_, Error>(thread.spawn_scoped(scope, || run(nodes, edges, orientation))?.join())
    })?;
    placed
        .map_err(|_| Error::input("this graph could not be laid out").with_help("install Graphviz, from graphviz.org"))
}

fn run(nodes: &[Outline], edges: &[(usize, usize)], orientation: Orientation) -> Placement {
    let (mut graph, mut routes) = (VisualGraph::new(orientation), Routes::default());
    let element = |node: &Outline| {
        let shape = if node.is_round { ShapeKind::new_circle("") } else { ShapeKind::new_box("") };
        let mut element = Element::create(shape, StyleAttr::simple(), orientation, node.size);
        let spacing = Point::new(30.0, 44.0);
        element.pos = layout::core::geometry::Position::new(Point::zero(), node.size, Point::zero(), spacing);
        element
    };
    let handles: Vec<_> = nodes.iter().map(|node| graph.add_node(element(node))).collect();
    for (edge, &(tail, head)) in edges.iter().enumerate() {
        graph.add_edge(Arrow::simple_with_properties("", edge.to_string()), handles[tail], handles[head]);
    }
    if !nodes.is_empty() {
        graph.do_it(false, false, false, &mut routes);
    }
    routes.0.retain(|route| route.points.len() >= 4);
    Placement { centers: handles.iter().map(|&handle| graph.pos(handle).center()).collect(), routes: routes.0 }
}

/// Collects the curves that layout-rs routes. It gives them out only by drawing them, so this poses as a canvas.
#[derive(Default)]
struct Routes(Vec<Route>);

impl RenderBackend for Routes {
    fn draw_arrow(
        &mut self,
        path: &[(Point, Point)],
        _: bool,
        head: (bool, bool),
        _: &StyleAttr,
        edge: Option<String>,
        _: &str,
    ) {
        let points = path.iter().flat_map(|&(a, b)| [a, b]).collect();
        self.0.extend(edge.and_then(|edge| edge.parse().ok()).map(|edge| Route { edge, points, is_reversed: head.0 }));
    }

    fn draw_rect(&mut self, _: Point, _: Point, _: &StyleAttr, _: Option<String>, _: Option<ClipHandle>) {}
    fn draw_line(&mut self, _: Point, _: Point, _: &StyleAttr, _: Option<String>) {}
    fn draw_circle(&mut self, _: Point, _: Point, _: &StyleAttr, _: Option<String>) {}
    fn draw_text(&mut self, _: Point, _: &str, _: &StyleAttr) {}

    fn create_clip(&mut self, _: Point, _: Point, _: usize) -> ClipHandle {
        0
    }
}
