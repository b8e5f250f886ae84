-- Makes the database and its two roles. Run once by a superuser, with psql 15 or later, and with
-- OWNER_PASSWORD and NODE_PASSWORD in the environment.
\set ON_ERROR_STOP on
\getenv owner_password OWNER_PASSWORD
\getenv node_password NODE_PASSWORD

-- The owner runs `arkadia migrate` and nothing else. Nodes serve as the other role.
CREATE ROLE arkadia_owner LOGIN PASSWORD :'owner_password';
CREATE ROLE arkadia_node LOGIN PASSWORD :'node_password';

CREATE DATABASE arkadia OWNER arkadia_owner TEMPLATE template0 ENCODING 'UTF8';
REVOKE ALL ON DATABASE arkadia FROM PUBLIC;
GRANT CONNECT ON DATABASE arkadia TO arkadia_node;

\connect arkadia
ALTER SCHEMA public OWNER TO arkadia_owner;
REVOKE CREATE ON SCHEMA public FROM PUBLIC;

-- A node may read, and add rows to, any table that a migration makes. Only an owner may alter a
-- table or its triggers. grants.sql names the few tables whose rows may also change.
ALTER DEFAULT PRIVILEGES FOR ROLE arkadia_owner GRANT SELECT, INSERT ON TABLES TO arkadia_node;
