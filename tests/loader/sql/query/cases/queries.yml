# Queries over the tables of support/sql.py; x and y are unknown tables. Model-labelled.
# `out` is every output in order, as `name = table.column:kind ...`, where no kind means a copy.
# `stars` and `lost` name tables, and must be empty when absent. `rows` is checked when given.

# Stars
- sql: WITH a AS (SELECT email AS e FROM t), b AS (SELECT * FROM a) SELECT * FROM b
  out: e = t.email
- {in: bigquery, sql: "SELECT * EXCEPT (id, email) REPLACE (UPPER(email) AS city) FROM t", out: "city = t.email:transform"}
- {in: snowflake, sql: "SELECT * EXCLUDE id RENAME (email AS city, city AS email) FROM t", out: "city = t.email; email = t.city"}
- {in: snowflake, sql: "SELECT * EXCLUDE (id, city) REPLACE (MD5(email) AS email) RENAME email AS h FROM t", out: "h = t.email:hash"}
- {in: snowflake, sql: "SELECT * ILIKE '%MAI%' FROM t", out: email = t.email}
- {in: duckdb, sql: "SELECT * EXCLUDE (u.id, city, amount) FROM t, u", out: "id = t.id; email = t.email; phone = u.phone"}
- {in: duckdb, sql: "SELECT COLUMNS('^e'), * LIKE 'ci%' FROM t", out: "email = t.email; city = t.city"}
- {in: duckdb, sql: "SELECT * NOT LIKE '%i%' FROM u", out: "phone = u.phone; amount = u.amount"}
- {in: duckdb, sql: "SELECT MAX(COLUMNS(* EXCLUDE id)) FROM t", out: "email = t.email:transform; city = t.city:transform"}
- {in: duckdb, sql: 'SELECT MD5(COLUMNS(''(em).*'')) AS "\1_h" FROM t', out: "em_h = t.email:hash"}
- {in: duckdb, sql: "SELECT COLUMNS(c -> c LIKE 'e%'), COLUMNS(['city']) FROM t", out: "email = t.email; city = t.city"}
- {in: duckdb, sql: "SELECT CONCAT(*COLUMNS('y|l')) AS a FROM t", out: "a = t.city:transform t.email:transform"}
- {in: duckdb, sql: "FROM t SELECT #2 AS a, email.lower().md5() AS b", out: "a = t.email; b = t.email:hash"}
- {in: bigquery, sql: "FROM t |> WHERE id > 1 |> EXTEND email AS e |> SELECT e", out: e = t.email, rows: t.id}
- {in: duckdb, sql: "SELECT id_1 FROM (SELECT * FROM t, u)", out: id_1 = u.id}
- {in: postgres, sql: "SELECT COUNT(x.*) AS c FROM x", out: c =}
- {in: duckdb, sql: "SELECT (t.email).trim() AS a, LOWER(city).upper().md5() AS b, (SELECT MAX(phone) FROM u).trim() AS c FROM t", out: "a = t.email:transform; b = t.city:hash; c = u.phone:transform"}

# Unknown and stale schemas
- {sql: "SELECT * FROM x", out: "", stars: x}
- {sql: "WITH a AS (SELECT * FROM x), b AS (SELECT a.* FROM a) SELECT mail FROM b", out: mail = x.mail}
- {sql: "SELECT mail, email FROM x, y, t", out: "mail = x.mail y.mail; email = t.email"}
- {sql: "SELECT added FROM (SELECT * FROM t) s", out: added = t.added}
- {sql: "SELECT added FROM t, x", out: added = x.added}
- {in: snowflake, sql: "SELECT * EXCLUDE ssn RENAME mail AS m FROM x", out: m = x.mail, stars: x -mail -ssn}
- {in: bigquery, sql: "SELECT ssn FROM (SELECT * EXCEPT (ssn) FROM x), y", out: ssn = y.ssn}
- {sql: "SELECT a FROM (SELECT * FROM x) s (a, b)", out: a = x.a, lost: x}
- {sql: "SELECT * FROM x UNION ALL SELECT * FROM y", out: "", stars: x y, lost: y}
- {sql: "SELECT id, email FROM t UNION ALL SELECT k, * FROM x", out: "id = t.id x.k; email = t.email x.email", lost: x}
- {sql: "SELECT * FROM x UNION ALL SELECT email FROM t", out: email = t.email x.email, stars: x, lost: t}
- {sql: "SELECT email, id FROM t UNION ALL SELECT * FROM u", out: "email = t.email u.id; id = t.id u.id u.phone", lost: t u}
- {sql: "SELECT s.oops FROM (SELECT email FROM t) s", out: oops =, lost: t}
- {in: postgres, sql: "SELECT status FROM status", out: status = status.status, lost: status}
- {in: snowflake, sql: "SELECT status FROM status", out: status = status.status}
- {in: postgres, sql: "SELECT mail FROM x AS mail", out: mail =, lost: x}
- {sql: "SELECT a.x.m, b.x.m AS k FROM a.x, b.x", out: "m = a.x.m; k = b.x.m"}
- {sql: "SELECT (SELECT a FROM y WHERE b) AS s FROM x WHERE c IN (SELECT d FROM y)", out: "s = x.a y.a y.b:indirect", rows: x.c y.d}
- {in: duckdb, sql: "SELECT s.a FROM x, (SELECT a FROM y) s", out: a = y.a}
- {in: snowflake, sql: "SELECT LENGTH(added) AS added, added AS raw FROM t", out: "added = t.added:mask; raw = t.added"}
- {in: tsql, sql: "SELECT a FROM shop..x", out: a = shop.dbo.x.a}
- {in: databricks, sql: "SELECT s.email FROM STREAM t s", out: email = t.email}
- {in: redshift, sql: "SELECT o.a, v FROM x c, c.orders AS o AT i, UNPIVOT c.m AS v AT k", out: "a = x.orders:transform; v = x.m:transform"}
- {in: oracle, sql: "SELECT p.a FROM t JOIN u ON t.id = u.id PIVOT (MAX(phone) FOR city IN ('a' AS a)) p", out: "a = t.city:reveal u.phone:transform"}
- {in: bigquery, sql: "SELECT k, w FROM x, UNNEST(SPLIT(m)) w", out: "k = x.k; w = x.m:transform"}
- {sql: "SELECT row_id, date_clean(day) AS d, rownum AS r FROM x", out: "row_id = x.row_id; d = x.day:unknown; r ="}

# Set operations
- {sql: "SELECT * FROM t UNION ALL SELECT * FROM u", out: "id = t.id u.id; email = t.email u.phone; city = t.city u.amount"}
- {in: duckdb, sql: "SELECT id, email FROM t UNION ALL BY NAME SELECT phone, id FROM u", out: "id = t.id u.id; email = t.email; phone = u.phone"}
- {in: bigquery, sql: "SELECT id, email FROM t UNION ALL CORRESPONDING SELECT phone AS email, id FROM u", out: "id = t.id u.id; email = t.email u.phone"}
- {in: duckdb, sql: "SELECT email FROM t UNION BY NAME SELECT * FROM x", out: email = t.email x.email, stars: x}
- {sql: "SELECT email FROM t EXCEPT SELECT phone FROM u", out: email = t.email, rows: u.phone}
- {sql: "(SELECT email FROM t) INTERSECT (SELECT phone FROM u) ORDER BY 1", out: email = t.email u.phone}

# CTEs and subqueries
- {sql: "WITH t AS (SELECT city AS email FROM t) SELECT email FROM t", out: email = t.city}
- {sql: "WITH a (p, q) AS (SELECT * FROM t) SELECT * FROM a", out: "p = t.id; q = t.email; city = t.city"}
- {sql: "WITH a AS (SELECT email FROM t) SELECT * FROM (WITH a AS (SELECT phone FROM u) SELECT * FROM a) s, a", out: "phone = u.phone; email = t.email"}
- {sql: "WITH unused AS (SELECT 1 FROM u WHERE amount > 1) SELECT email FROM t", out: email = t.email, rows: ""}
- in: duckdb
  sql: WITH RECURSIVE w (a, b, c) AS (SELECT email, NULL, NULL FROM t UNION ALL SELECT a || phone, a, b FROM w, u) SELECT c FROM w
  out: c = t.email u.phone:transform t.email:transform
- {in: tsql, sql: "WITH w AS (SELECT email a, city b FROM t UNION ALL SELECT b, a FROM w) SELECT a FROM w", out: a = t.city t.email}
- {in: postgres, sql: "WITH RECURSIVE a AS (SELECT * FROM b), b AS (SELECT email FROM t) SELECT * FROM a", out: email = t.email}
- {in: snowflake, sql: "WITH t AS (SELECT email FROM t UNION ALL SELECT phone FROM u) SELECT * FROM t", out: email = t.email u.phone}
- {in: postgres, sql: "WITH x AS (SELECT a FROM y UNION ALL SELECT b FROM x) SELECT * FROM x", out: a = x.b y.a}
- {in: postgres, sql: "WITH gone AS (DELETE FROM t WHERE id = 1 RETURNING email) SELECT * FROM gone", out: email = t.email}
- {sql: "SELECT (SELECT MAX(phone) FROM u WHERE u.id = t.id) AS p FROM t", out: "p = t.id:indirect u.id:indirect u.phone:transform", rows: ""}
- {sql: "SELECT (SELECT email) AS e, EXISTS (SELECT * FROM u WHERE phone = city) AS f FROM t", out: "e = t.email; f = t.city:indirect u.phone:indirect"}
- {sql: "SELECT email FROM t WHERE city IN (SELECT phone FROM u WHERE amount > 1)", out: email = t.email, rows: t.city u.amount u.phone}
- {in: postgres, sql: "SELECT l.e FROM t, LATERAL (SELECT LOWER(email) AS e) l", out: "e = t.email:transform"}
- {in: snowflake, sql: 'SELECT g."Mail" FROM (SELECT "EMAIL" AS "Mail" FROM "T") g', out: mail = t.email}
- {in: snowflake, sql: 'SELECT "a.b" FROM (SELECT email AS "a.b" FROM t)', out: a.b = t.email}
- {in: postgres, sql: "SELECT s.lower, s.email FROM (SELECT LOWER(city), email::TEXT FROM t) s", out: "lower = t.city:transform; email = t.email:transform"}
- {in: duckdb, sql: 'SELECT "max(email)" AS m FROM (SELECT MAX(email), city FROM t GROUP BY city)', out: "m = t.email:transform"}

# Joins
- {in: postgres, sql: "SELECT * FROM (SELECT email, id FROM t) a JOIN u USING (id)", out: "id = t.id u.id; email = t.email; phone = u.phone; amount = u.amount", rows: t.id u.id}
- {in: duckdb, sql: "SELECT * FROM (SELECT email, id FROM t) a NATURAL LEFT JOIN u", out: "email = t.email; id = t.id; phone = u.phone; amount = u.amount"}
- {sql: "SELECT id, t.id AS l FROM t RIGHT JOIN u USING (id)", out: "id = u.id; l = t.id u.id:match"}
- {sql: "SELECT k FROM x FULL JOIN y USING (k)", out: k = x.k y.k}
- {in: spark, sql: "SELECT * FROM t LEFT ANTI JOIN u ON phone = email", out: "id = t.id; email = t.email; city = t.city", rows: t.email u.phone}
- {in: postgres, sql: "SELECT j.phone FROM (t JOIN u ON t.id = u.id) j", out: phone = u.phone, rows: t.id u.id}
- {sql: "SELECT b.phone FROM x LEFT JOIN ((t a JOIN u b ON a.id = b.id)) ON x.k = a.id", out: phone = u.phone, rows: t.id u.id x.k}

# Aliases, grouping and windows
- {in: redshift, sql: "SELECT LOWER(email) AS tidy, MD5(tidy) AS h FROM t WHERE tidy > ''", out: "tidy = t.email:transform; h = t.email:hash", rows: t.email}
- {in: snowflake, sql: "SELECT city AS email, email AS e FROM t", out: "email = t.city; e = t.email"}
- {in: snowflake, sql: "SELECT MD5(m) AS m, m AS raw FROM x", out: "m = x.m:hash; raw = x.m"}
- {in: snowflake, sql: "SELECT a AS b, b AS c FROM x", out: "b = x.a; c = x.a x.b"}
- {in: postgres, sql: "SELECT a AS b, b AS c FROM x ORDER BY c", out: "b = x.a; c = x.b", rows: x.b}
- {sql: "SELECT city, COUNT(email) AS c, COUNT(*) AS k FROM t GROUP BY 1", out: "city = t.city; c = t.email:aggregate; k =", rows: t.city, groups: t.city}
- {in: duckdb, sql: "SELECT UPPER(phone) AS p, SUM(amount) AS s FROM u GROUP BY ALL ORDER BY ALL", out: "p = u.phone:transform; s = u.amount:aggregate", groups: u.phone}
- {sql: "SELECT city FROM (SELECT city, COUNT(*) AS c FROM t GROUP BY ROLLUP (city)) s", out: city = t.city, rows: t.city, groups: ""}
- {in: snowflake, sql: "SELECT email FROM t QUALIFY ROW_NUMBER() OVER (PARTITION BY city ORDER BY id) = 1", out: email = t.email, rows: t.city t.id}
- {in: postgres, sql: "SELECT LAG(email) OVER w AS l FROM t WINDOW p AS (PARTITION BY city), w AS (p ORDER BY id)", out: "l = t.city:indirect t.email:transform t.id:indirect"}
- {in: oracle, sql: "SELECT LEVEL AS l, SYSDATE AS s, ROWNUM AS r, CONNECT_BY_ROOT email AS e FROM t CONNECT BY PRIOR id = city", out: "l =; s =; r =; e = t.email:transform", rows: t.city t.id}
- {in: oracle, sql: "SELECT MAX(email) KEEP (DENSE_RANK FIRST ORDER BY id) AS e FROM t", out: "e = t.email:transform t.id:indirect"}

# Arrays and table functions
- {in: snowflake, sql: "SELECT f.value:a::STRING AS a, f.index FROM n, LATERAL FLATTEN(input => doc) f", out: "a = n.doc:transform; index = n.doc:indirect"}
- {in: snowflake, sql: "SELECT g.value FROM x, TABLE(FLATTEN(x.d)) f, LATERAL FLATTEN(path => 'a', input => f.value) g", out: "value = x.d:transform"}
- {in: snowflake, sql: "SELECT value FROM t, LATERAL SPLIT_TO_TABLE(email, ',')", out: "value = t.email:transform"}
- {in: snowflake, sql: "SELECT f.a FROM t, TABLE(my.split(email)) f", out: "a = t.email:unknown", lost: "?"}
- {in: snowflake, sql: "SELECT SEQ4() AS s FROM TABLE(GENERATOR(ROWCOUNT => 3))", out: s =}
- {in: snowflake, sql: "SELECT IDENTIFIER('email') AS e, $3 AS c FROM IDENTIFIER('t')", out: "e = t.email; c = t.city"}
- {in: snowflake, sql: "SELECT a FROM IDENTIFIER($name)", out: a =, lost: "?"}
- {in: bigquery, sql: "SELECT species, tag, o FROM n, UNNEST(pets), UNNEST(tags) tag WITH OFFSET o", out: "species = n.pets.species:transform; tag = n.tags:transform; o = n.tags:indirect"}
- {in: bigquery, sql: "SELECT p.age, p FROM n, n.pets p", out: "age = n.pets.age:transform; p = n.pets.age:transform n.pets.species:transform"}
- {in: bigquery, sql: "SELECT (SELECT value.s FROM UNNEST(params) WHERE key = 'k') AS v FROM x", out: "v = x.key:indirect x.params:transform x.value:transform"}
- {in: bigquery, sql: "SELECT i.sku FROM x, UNNEST(items) i", out: "sku = x.items:transform"}
- {in: bigquery, sql: "SELECT ARRAY(SELECT LOWER(g) FROM n.tags g) AS a FROM n", out: "a = n.tags:transform"}
- {in: bigquery, sql: "SELECT k FROM t, UNNEST([STRUCT(email AS v, city AS k)])", out: "k = t.city:transform"}
- {in: bigquery, sql: "SELECT * FROM ML.PREDICT(MODEL m, TABLE t)", out: "", lost: m t}
- {in: bigquery, sql: "SELECT a FROM EXTERNAL_QUERY('c', 'SELECT 1')", out: a =, lost: "?"}
- {in: redshift, sql: "SELECT o.a FROM x c, c.orders o", out: "a = x.orders:transform"}
- {in: spark, sql: "SELECT p.species, i FROM n LATERAL VIEW POSEXPLODE(pets) e AS i, p", out: "species = n.pets.species:transform; i = n.pets:indirect"}
- {in: spark, sql: "SELECT age FROM n LATERAL VIEW INLINE(pets) p", out: "age = n.pets.age:transform"}
- {in: spark, sql: "SELECT a, b FROM n LATERAL VIEW JSON_TUPLE(doc, 'a', 'b') j AS a, b", out: "a = n.doc:transform; b = n.doc:transform"}
- {in: spark, sql: "SELECT EXPLODE(m) AS (k, v), EXPLODE_OUTER(l) AS i FROM x", out: "k = x.m:transform; v = x.m:transform; i = x.l:transform"}
- {in: spark, sql: "SELECT STACK(2, 'e', email, 'c', city) AS (k, v) FROM t", out: "k =; v = t.city:transform t.email:transform"}
- {in: hive, sql: "SELECT TRANSFORM(email) USING 'x.py' AS (a) FROM t", out: "a = t.email:unknown"}
- {in: trino, sql: "SELECT a, b, i FROM t CROSS JOIN UNNEST(SPLIT(email, ','), SPLIT(city, ',')) WITH ORDINALITY z (a, b, i)", out: "a = t.email:transform; b = t.city:transform; i = t.city:indirect t.email:indirect"}
- {in: trino, sql: "SELECT k, v FROM x CROSS JOIN UNNEST(x.m) z (k, v)", out: "k = x.m:transform; v = x.m:transform"}
- {in: postgres, sql: "SELECT e ->> 'a' AS a, g FROM n, JSONB_ARRAY_ELEMENTS(doc) e, UNNEST(tags) g", out: "a = n.doc:transform; g = n.tags:transform"}
- {in: postgres, sql: "SELECT w, r.a FROM t, REGEXP_SPLIT_TO_TABLE(email, ',') w, JSONB_TO_RECORD(city) r (a INT)", out: "w = t.email:transform; a = t.city:transform"}
- {in: postgres, sql: "SELECT (JSONB_EACH(doc)).value AS v FROM n", out: "v = n.doc:transform"}
- {in: tsql, sql: "SELECT o.a, s.value FROM t CROSS APPLY OPENJSON(email) WITH (a INT '$.a') o CROSS APPLY STRING_SPLIT(city, ',') s", out: "a = t.email:transform; value = t.city:transform"}
- {in: tsql, sql: "SELECT v.c FROM t CROSS APPLY (VALUES (email), (city)) v (c)", out: "c = t.city:transform t.email:transform"}
- {in: tsql, sql: "SELECT p = q.phone FROM t OUTER APPLY (SELECT TOP 1 phone FROM u WHERE u.id = t.id) q", out: p = u.phone, rows: t.id u.id}
- {in: tsql, sql: "SELECT z.c.value('a', 'int') AS a FROM n CROSS APPLY doc.nodes('r') z (c)", out: "a = n.doc:transform"}
- {in: tsql, sql: "SELECT STUFF((SELECT ',' + email FROM t FOR XML PATH('')), 1, 1, '') AS a", out: "a = t.email:transform"}
- {in: mysql, sql: "SELECT j.* FROM n, JSON_TABLE(doc, '$[*]' COLUMNS (a INT PATH '$.a', NESTED PATH '$.b' COLUMNS (b INT PATH '$'))) j", out: "a = n.doc:transform; b = n.doc:transform"}
- {in: oracle, sql: "SELECT b FROM n, XMLTABLE('a' PASSING doc COLUMNS b INT PATH 'b') z", out: "b = n.doc:transform"}
- {in: clickhouse, sql: "WITH LOWER(doc) AS d SELECT g, d FROM n ARRAY JOIN tags AS g", out: "g = n.tags:transform; d = n.doc:transform"}
- {in: duckdb, sql: "SELECT a FROM READ_CSV('https://h/f.csv?token=abc')", out: "a = https://h/f.csv.a"}
- {sql: "SELECT * FROM (VALUES (1, 'ana')) v (a, b)", out: "a =; b ="}

# Structs, whole rows and lambdas
- {in: bigquery, sql: "SELECT b.place FROM (SELECT STRUCT(email AS secret, city AS place) AS b FROM t)", out: place = t.city}
- {in: bigquery, sql: "SELECT home.town, n.home.street, home.* FROM n", out: "town = n.home.town; street = n.home.street; street = n.home.street; town = n.home.town"}
- {in: bigquery, sql: "SELECT r.city FROM (SELECT ARRAY_AGG(t ORDER BY id LIMIT 1)[OFFSET(0)] AS r FROM t)", out: "city = t.city:transform"}
- {in: bigquery, sql: "SELECT r.* EXCEPT (id) FROM (SELECT ARRAY_AGG(s LIMIT 1)[OFFSET(0)] AS r FROM t s)", out: "email = t.email:transform; city = t.city:transform"}
- {in: bigquery, sql: "SELECT (SELECT AS STRUCT email, city).city AS c FROM t", out: c = t.city}
- {in: bigquery, sql: "SELECT AS VALUE STRUCT(email AS e) FROM t", out: e = t.email}
- {in: duckdb, sql: "SELECT s['a'] AS a, (s).b.c AS c, STRUCT_EXTRACT(s, 'a') AS e FROM (SELECT {'a': email, 'b': {'c': city}} AS s FROM t)", out: "a = t.email; c = t.city; e = t.email"}
- {in: duckdb, sql: "SELECT UNNEST(s) FROM (SELECT STRUCT_PACK(a := email) AS s FROM t)", out: a = t.email}
- {in: duckdb, sql: "SELECT s.a FROM (SELECT {'a': email, 'b': city} s FROM t UNION ALL SELECT {'b': phone, 'a': phone} FROM u)", out: "a = t.city:transform t.email:transform u.phone:transform"}
- {in: spark, sql: "SELECT s.a FROM (SELECT NAMED_STRUCT('a', email, 'b', city) AS s FROM t)", out: a = t.email}
- {in: snowflake, sql: "SELECT o:a::STRING AS a FROM (SELECT OBJECT_CONSTRUCT('a', email, 'b', city) AS o FROM t)", out: "a = t.email:transform"}
- {in: snowflake, sql: "SELECT o:ana AS a FROM (SELECT OBJECT_CONSTRUCT(email, city) AS o FROM t)", out: "a = t.city:transform t.email:transform"}
- {in: postgres, sql: "SELECT ROW_TO_JSON(s) AS j, (s).email FROM (SELECT email, city FROM t) s", out: "j = t.city:transform t.email:transform; email = t.email"}
- {in: snowflake, sql: "SELECT OBJECT_CONSTRUCT(*) AS o, HASH(*) AS h, {* EXCLUDE city} AS e FROM (SELECT email, city FROM t)", out: "o = t.city:transform t.email:transform; h = t.city:hash t.email:hash; e = t.email:transform"}
- {in: bigquery, sql: "SELECT TO_JSON_STRING(a) AS j FROM x a", out: j =, lost: x}
- {in: spark, sql: "SELECT TRANSFORM(l, i -> CONCAT(i.a, m)) AS a FROM x", out: "a = x.l:transform x.m:transform"}
- {in: duckdb, sql: "SELECT [i || m FOR i IN l] AS a, LOWER(j -> 'a') AS b FROM x", out: "a = x.l:transform x.m:transform; b = x.j:transform"}
- {in: duckdb, sql: "SELECT [i FOR i IN i] AS a, [m FOR m IN l] || [m] AS b FROM x", out: "a = x.i:transform; b = x.l:transform x.m:transform"}

# Pivots
- {in: duckdb, sql: "SELECT * FROM t PIVOT (MAX(email) FOR city IN ('a', 'b'))", out: "id = t.id; a = t.city:reveal t.email:transform; b = t.city:reveal t.email:transform"}
- {in: snowflake, sql: "SELECT p.k, p.one FROM u PIVOT (SUM(amount) FOR phone IN ('a')) p (k, one)", out: "k = u.id; one = u.amount:aggregate u.phone:indirect", groups: u.id}
- {in: bigquery, sql: "SELECT s_b, m_a FROM u PIVOT (SUM(amount) s, MAX(phone) m FOR id IN (1 AS a, 2 AS b))", out: "s_b = u.amount:aggregate u.id:indirect; m_a = u.id:reveal u.phone:transform"}
- {in: tsql, sql: "SELECT id, [a] FROM t PIVOT (MAX(email) FOR city IN ([a], [b])) p", out: "id = t.id; a = t.city:reveal t.email:transform"}
- {in: duckdb, sql: "PIVOT t ON city USING FIRST(email)", out: id = t.id, lost: t}
- {in: duckdb, sql: "SELECT a_e FROM (PIVOT t ON city IN ('a') USING FIRST(email) AS e GROUP BY id)", out: "a_e = t.city:reveal t.email:transform"}
- {in: snowflake, sql: "SELECT * FROM t UNPIVOT (v FOR k IN (email, city))", out: "id = t.id; k =; v = t.city:transform t.email:transform"}
- {in: bigquery, sql: "SELECT * FROM t UNPIVOT (v FOR k IN (email AS 'e', city AS 'c'))", out: "id = t.id; v = t.city:transform t.email:transform; k ="}
- {in: duckdb, sql: "UNPIVOT t ON COLUMNS(* EXCLUDE id) INTO NAME k VALUE v", out: "id = t.id; k =; v = t.city:transform t.email:transform"}
- {in: duckdb, sql: "SELECT v, w FROM x UNPIVOT ((v, w) FOR k IN ((a, b), (c, d)))", out: "v = x.a:transform x.c:transform; w = x.b:transform x.d:transform"}
- in: snowflake
  sql: SELECT * FROM t MATCH_RECOGNIZE (PARTITION BY id MEASURES FIRST(a.email) AS e PATTERN (a) DEFINE a AS city > '')
  out: id = t.id; e = t.email:transform
  rows: t.city t.id

# Matches
- {sql: "SELECT phone, amount FROM t JOIN u ON email = phone", out: "phone = u.phone t.email:match; amount = u.amount"}
- {sql: "SELECT email, phone FROM t LEFT JOIN u ON email = phone", out: "email = t.email; phone = u.phone t.email:match"}
- {sql: "SELECT email, phone FROM t RIGHT JOIN u ON email = phone", out: "email = t.email u.phone:match; phone = u.phone"}
- {sql: "SELECT email, phone FROM t FULL JOIN u ON email = phone", out: "email = t.email; phone = u.phone"}
- {sql: "SELECT email FROM t LEFT JOIN u ON email = phone WHERE u.id IS NOT NULL", out: "email = t.email u.phone:match"}
- {sql: "SELECT email FROM t LEFT JOIN u ON email = phone WHERE amount > 1 OR city = 'a'", out: "email = t.email"}
- {sql: "SELECT email, phone FROM t LEFT JOIN u ON email = phone WHERE phone IS NULL", out: "email = t.email; phone = u.phone"}
- {in: oracle, sql: "SELECT email, phone FROM t, u WHERE email = phone (+)", out: "email = t.email; phone = u.phone t.email:match"}
- {in: spark, sql: "SELECT phone FROM u LEFT SEMI JOIN t ON phone = email", out: "phone = u.phone t.email:match"}
- {sql: "SELECT u.id FROM t JOIN u USING (id)", out: "id = u.id t.id:match"}
- {sql: "SELECT MD5(phone) AS h, COUNT(phone) AS c FROM t, u WHERE LOWER(email) = TRIM(phone)", out: "h = u.phone:hash t.email:hash; c = u.phone:aggregate"}
- {sql: "SELECT phone FROM t JOIN u ON MD5(email) = phone", out: "phone = u.phone t.email:hash"}
- {sql: "SELECT amount FROM t JOIN u ON LENGTH(email) = amount", out: "amount = u.amount"}
- {sql: "SELECT phone FROM t JOIN u ON email = phone OR city = phone", out: "phone = u.phone t.email:match t.city:match"}
- {sql: "SELECT phone FROM t JOIN u ON NOT email = phone AND city <> phone", out: "phone = u.phone"}
- {sql: "SELECT phone FROM u WHERE phone IN (SELECT email FROM t WHERE id = 1)", out: "phone = u.phone t.email:match"}
- {sql: "SELECT phone FROM u WHERE phone NOT IN (SELECT email FROM t)", out: "phone = u.phone"}
- {in: postgres, sql: "SELECT phone FROM u WHERE phone NOT IN (SELECT email FROM t)", out: "phone = u.phone"}
- {sql: "SELECT id, phone FROM u WHERE (id, phone) IN (SELECT city, email FROM t)", out: "id = u.id t.city:match; phone = u.phone t.email:match"}
- {in: postgres, sql: "SELECT phone FROM u WHERE phone = ANY (SELECT email FROM t)", out: "phone = u.phone t.email:match"}
- {in: bigquery, sql: "SELECT phone FROM u, n WHERE phone IN UNNEST(tags)", out: "phone = u.phone n.tags:match"}
- {sql: "SELECT phone FROM u WHERE EXISTS (SELECT 1 FROM t WHERE email = phone)", out: "phone = u.phone t.email:match"}
- {sql: "SELECT phone FROM u WHERE NOT EXISTS (SELECT 1 FROM t WHERE email = phone)", out: "phone = u.phone"}
- {sql: "SELECT (SELECT phone FROM u WHERE phone = email) AS p FROM t", out: "p = u.phone t.email:match"}
- {sql: "SELECT x.k FROM x JOIN y ON x.k = y.k JOIN t ON t.email = y.k", out: "k = x.k y.k:match t.email:match"}
- {sql: "SELECT a.city, b.city AS c FROM t a JOIN t b ON a.email = b.city", out: "city = t.city; c = t.city t.email:match"}
- {sql: "SELECT b.* FROM t a JOIN t b ON a.city = b.email AND a.id = b.id", out: "id = t.id; email = t.email t.city:match; city = t.city"}
- {sql: "SELECT * FROM x WHERE addr IN (SELECT email FROM t)", out: "addr = x.addr t.email:match", stars: x}
- {sql: "WITH j AS (SELECT phone FROM t JOIN u ON email = phone) SELECT UPPER(phone) AS p FROM j", out: "p = u.phone:transform t.email:match"}
- {in: postgres, sql: "SELECT l.p FROM t JOIN u ON email = phone, LATERAL (SELECT phone AS p) l", out: "p = u.phone t.email:match"}

# Reveals
- {sql: "SELECT id, MAX(CASE WHEN city LIKE 'B%' THEN 1 ELSE 0 END) AS f FROM t GROUP BY 1", out: "id = t.id; f = t.city:reveal"}
- {sql: "SELECT SUM(CASE WHEN city = 'B' THEN 1 END) AS a, BOOL_OR(city = 'B') AS b FROM t", out: "a = t.city:aggregate; b = t.city:reveal"}
- {sql: "SELECT COUNT(*) FILTER (WHERE city = 'B') > 0 AS a, SUM(CASE WHEN city = 'B' THEN id END) AS b FROM t", out: "a = t.city:aggregate; b = t.id:aggregate t.city:indirect"}
- {sql: "SELECT NULLIF(city, 'B') IS NULL AS a, NULLIF(city, '') IS NULL AS b FROM t", out: "a = t.city:reveal; b = t.city:mask"}
- {sql: "SELECT email FROM (SELECT email, amount FROM t LEFT JOIN u ON email = phone) j WHERE amount IS NOT NULL", out: "email = t.email u.phone:match"}
- {sql: "SELECT email FROM (SELECT email, amount FROM t LEFT JOIN u ON email = phone) j WHERE amount IS NULL", out: "email = t.email"}
- {sql: "SELECT email FROM (SELECT email, COALESCE(amount, 0) AS a FROM t LEFT JOIN u ON email = phone) j WHERE a < 5", out: "email = t.email"}
- {sql: "SELECT email FROM (SELECT email, amount IS NULL AS is_new FROM t LEFT JOIN u ON email = phone) j WHERE is_new", out: "email = t.email"}
- {sql: "SELECT email FROM (SELECT email, ROW_NUMBER() OVER (ORDER BY amount) AS n FROM t LEFT JOIN u ON email = phone) j WHERE n = 1", out: "email = t.email"}
- {sql: "SELECT email FROM t WHERE (SELECT COUNT(*) FROM u WHERE phone = t.email) = 0", out: "email = t.email"}
- {sql: "SELECT email FROM t JOIN u ON REPLACE(email, ' ', '') = REPLACE(phone, ' ', '')", out: "email = t.email u.phone:match"}
- {sql: "SELECT MAX(id) FILTER (WHERE city = 'B') AS a FROM t", out: "a = t.id:transform t.city:reveal"}
- {sql: "SELECT CASE WHEN city IS NULL THEN 1 END AS a, city <> '' AS b, CASE WHEN LENGTH(city) > 2 THEN 1 END AS c FROM t", out: "a = t.city:indirect; b = t.city:mask; c = t.city:indirect"}
- {sql: "SELECT EXISTS (SELECT 1 FROM u WHERE u.id = t.id AND phone = 'B' AND amount IS NULL) AS f FROM t", out: "f = t.id:indirect u.id:indirect u.amount:indirect u.phone:reveal"}
- {sql: "SELECT id IN (SELECT id FROM u WHERE phone LIKE 'B%') AS f FROM t", out: "f = t.id:reveal u.id:reveal u.phone:reveal"}
- {sql: "SELECT phone = 'B' AS f FROM t JOIN u ON email = phone", out: "f = u.phone:reveal t.email:reveal"}
