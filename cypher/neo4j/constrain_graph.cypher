// Other applications use the labels Asset and Column too, so constrain a label of our own.
// `dyetrace` is the node's generation.
CREATE CONSTRAINT dyetrace_node IF NOT EXISTS
FOR (n:Dyetrace) REQUIRE (n.dyetrace, n.id) IS UNIQUE
