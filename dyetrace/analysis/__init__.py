"""Questions asked of the graph. They know no file format and no screen."""
