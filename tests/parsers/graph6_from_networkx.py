"""Prints random graphs as networkx writes them in graph6 and sparse6, each with its edges, as lines of JSON."""

import json
import random

import networkx

chance = random.Random(1)
# Powers of two have a rule of their own for padding, and 63 vertices a longer count.
for count in [*range(2, 19), 31, 32, 33, 62, 63, 64, 65, 300] * 6:
    simple = networkx.gnp_random_graph(count, chance.choice([0, 0.5 / count, 0.3, 1]) / (1 + count // 100), seed=chance)
    multiple = networkx.empty_graph(count, create_using=networkx.MultiGraph)
    highest = chance.choice([count, count - 1, count // 2])
    multiple.add_edges_from((chance.randrange(highest), chance.randrange(highest)) for _ in range(chance.randrange(9)))
    for graph, write in [
        (simple, networkx.to_graph6_bytes),
        (simple, networkx.to_sparse6_bytes),
        (multiple, networkx.to_sparse6_bytes),
    ]:
        line = write(graph, header=chance.random() < 0.5).decode()
        print(json.dumps([line, count, sorted(sorted(edge) for edge in graph.edges())]))
