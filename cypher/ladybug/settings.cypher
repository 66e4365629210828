// Without this, SHORTEST stops silently at 30 hops. Larger bounds wrap around.
CALL var_length_extend_max_depth = 65535;
// Most sources reach little. A dense frontier costs the whole graph for each of them.
CALL sparse_frontier_threshold = 10000000;
