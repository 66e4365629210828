# Model-labelled. Cases as in cases/erasure.yml, in which someone else's rows look like the person's.
also_in_postgres: [zeros_tell_accounts_apart]
cases:
  self_join_in_a_subquery:
    sql: |
      CREATE TABLE @.pairs AS SELECT id,
        (SELECT r.email FROM @.customers AS r WHERE r.id = c.referrer_id) AS x FROM @.customers AS c;
    expect: {customers: [delete, 2, 3], pairs: [delete]}
    left: {pairs: 2}
  role_in_another_alphabet:
    people: &keyed |
      CREATE TABLE @.customers (id INT PRIMARY KEY, email TEXT UNIQUE);
      INSERT INTO @.customers VALUES (1, 'ana@example.com'), (2, 'bo@example.com');
    sql: |
      CREATE TABLE @.claims (n INT, "承認者_id" INT REFERENCES @.customers (id));
      INSERT INTO @.claims VALUES (7, 1);
    expect: {customers: [delete], claims: [manual]}
    left: {customers: 1, claims: 1}
  handled_for_someone_else:
    people: *keyed
    sql: |
      CREATE TABLE @.visits (patient_id INT, employee_id INT REFERENCES @.customers (id));
      CREATE TABLE @.shifts (n INT, employee_id INT REFERENCES @.customers (id));
      INSERT INTO @.visits VALUES (9, 1);
      INSERT INTO @.shifts VALUES (10, 1), (20, 2);
    expect: {customers: [delete], visits: [manual], shifts: [delete, 20]}
    left: {customers: 1, visits: 1}
  zeros_tell_accounts_apart:
    people: &padded |
      CREATE TABLE @.customers (account TEXT);
      INSERT INTO @.customers VALUES ('007'), ('7'), ('008');
      CREATE TABLE @.stored (n INT);
    start: account
    subject: "7"
    sql: CREATE TABLE @.numbers AS SELECT CAST(account AS BIGINT) AS n FROM @.customers;
    expect: {customers: [delete, "007", "008"], numbers: [delete]}
    left: {numbers: 2}
  text_stored_as_a_number:
    people: *padded
    start: account
    subject: "008"
    sql: INSERT INTO @.stored SELECT account FROM @.customers;
    expect: {customers: [delete, "007", "7"], stored: [delete, 7, 7]}
