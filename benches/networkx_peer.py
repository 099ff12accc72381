"""The script that people write today. usage: networkx_peer.py EDGE_LIST"""

import sys

import networkx

graph = networkx.read_edgelist(sys.argv[1], create_using=networkx.DiGraph)
values = {}
for position in reversed(list(networkx.topological_sort(graph))):
    seen = {values[option] for option in graph.successors(position)}
    values[position] = next(value for value in range(len(seen) + 1) if value not in seen)
sys.stdout.write("".join(f"{position}\t{value}\n" for position, value in values.items()))
