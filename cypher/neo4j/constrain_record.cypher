// One head and one lock, even when two first writers race.
CREATE CONSTRAINT dyetrace_record IF NOT EXISTS
FOR (n:DyetraceRecord) REQUIRE n.dyetrace IS UNIQUE
