// How much is stored, in all generations. Written so, each count is looked up, not scanned for.
CALL () { MATCH (n:Dyetrace) RETURN count(n) AS nodes }
CALL () { MATCH (:Dyetrace)-[r]->() RETURN count(r) AS relationships }
CALL () { MATCH (n:DyetraceChunk) RETURN count(n) AS chunks }
RETURN nodes, relationships, chunks
