-- Run by the owner after each `arkadia migrate`. None of these tables is part of the log: they
-- hold who is at the door, who is connected, and an index that the log can rebuild.
\set ON_ERROR_STOP on
GRANT UPDATE, DELETE ON joins, presence, indexed TO arkadia_node;
