"""The shared store."""

from dyetrace.store.neo4j.store import Neo4jStore

__all__ = ["Neo4jStore"]
