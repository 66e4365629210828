"""The HTTP and MCP front ends."""
