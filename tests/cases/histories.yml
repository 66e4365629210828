# Forms of statements, each with its weight. tests/support/histories.py fills them at random:
# {t} and {u} are tables, {s} is a table or the source {people}, {name} is a table's bare name,
# {x}, {y} and {z} are columns, and {f} is a routine. A theme's `choices` add to these.
# `setup` and `ending` are in every history. `cleanup` runs before the tables are searched.
# `blind` is the largest share of histories that may be reported only by a blind spot. More have one
# in reverse, where an INSERT by position is read before its table's columns are known.
tables:
  engine: postgres
  inputs: [one_script, migrations, a_script_a_day, one_log, a_log_a_day, logs_in_reverse]
  seeds: 250
  blind: 0.12
  blind in logs_in_reverse: 0.3
  blind in a_script_a_day: 0.14  # a later day gives a table other columns than a script was traced with
  statements:
    create table {t} as select * from {s}: 4
    create table {t} as select id, {x} as {y} from {s}: 4
    create table if not exists {t} as select id, {x} as {y} from {s}: 1
    create table {t} (id int, {x} text, {y} text): 2
    create table {t} (like {s}): 1
    create or replace view {t} as select * from {s}: 1
    create or replace view {t} as select id, {x} as {y} from {s}: 1
    create materialized view {t} as select * from {s}: 1
    refresh materialized view {t}: 1
    insert into {t} select * from {s}: 4
    insert into {t} (id, {y}) select id, {x} from {s}: 4
    update {t} t set {y} = s.{x} from {s} s where s.id = t.id: 2
    update {t} set {y} = {x}: 2
    truncate {t}: 2
    drop table if exists {t} cascade: 2
    drop table {t}: 1
    drop view {t}: 1
    drop materialized view {t}: 1
    delete from {t}: 1
    create table {t} as table {s} with no data: 1
    create table {t} () inherits ({s}): 1
    alter table {t} inherit {s}: 1
    select * into {t} from {s}: 1
    alter view {t} rename to {name}: 1
    alter table {t} add column {y} text generated always as (lower({x})) stored: 1
    alter table {t} alter column {y} type text using {x}: 1
    with gone as (delete from {s} where id > 1 returning *) insert into {t} table {s}: 1
    merge into {t} t using {s} s on false when not matched then insert ({y}) values (s.{x}): 1
    alter table {t} rename to {name}: 4
    alter table {t} rename column {x} to {y}: 3
    alter table {t} drop column {x}: 2
    alter table {t} add column {x} text: 2
triggers:
  engine: postgres
  inputs: [a_script_each, one_log, a_log_a_day]
  blind: 0.12
  setup:
    - create table {a} (like {people})
    - create table {b} (like {people})
    - create table {c} (like {people})
  ending:
    - insert into {t} select * from {people}
  statements:
    ? |-
      create or replace function {f}() returns trigger language plpgsql as $$ begin
      if pg_trigger_depth() < 3 then {body} end if; return coalesce(new, old); end $$;
      create or replace trigger {name} {timing} on {t} for each row execute function {f}('{s}', '{x}')
    : 8
    ? |-
      create or replace function {f}() returns trigger language plpgsql as $$ begin
      if pg_trigger_depth() < 3 then insert into {s} ({y}) select {x} from fresh; end if; return null; end $$;
      create or replace trigger {name} after insert on {t} referencing new table as fresh for each statement execute function {f}()
    : 2
    create or replace trigger {name} {timing} on {t} for each row execute function {f}('{s}', '{x}'): 2
    create or replace rule {name} as on insert to {t} do also update {s} set {y} = new.{x}: 1
    create or replace rule {name} as on insert to {t} do instead insert into {s} ({y}) values (new.{x}): 1
    create or replace rule {name} as on delete to {t} do also insert into {s} ({y}) values (old.{x}): 1
    drop trigger {name} on {t}: 1
    drop function {f} cascade: 1
    alter table {t} disable trigger all: 1
    insert into {t} select * from {s}: 6
    insert into {t} (id, {y}) select id, {x} from {s}: 3
    insert into {t} (id) values (1): 2
    update {t} set {y} = {x}: 2
    update {t} set {y} = null: 2
    delete from {t}: 3
    truncate {t}: 2
    alter table {t} rename to {name}: 12
    alter table {t} rename column {x} to {y}: 1
    alter table {t} drop column {x}: 1
    alter table {t} add column {x} text: 1
    drop table {t} cascade: 3
    create table {t} (like {s}): 2
  choices:
    timing: [before insert, after insert, before insert or update, after update, after delete, before delete, after insert or update or delete]
    body:
      - "new.{y} := new.{x};"
      - "new.{y} := old.{x};"
      - "new.{y} := (select max({x}) from {s});"
      - "select {x} into new.{y} from {s};"
      - "insert into {s} ({y}) values (new.{x});"
      - "insert into {s} ({y}) values (old.{x});"
      - "insert into {s} values (new.*);"
      - "insert into {s} select old.*;"
      - "insert into {s} ({y}) values (to_jsonb(new)::text);"
      - "insert into {s} ({y}) values (to_jsonb(new) ->> tg_argv[1]);"
      - "update {s} set {y} = new.{x};"
      - "execute format('insert into %s select ($1).*', tg_argv[0]) using new;"
      - "if tg_op = 'DELETE' then insert into {s} ({y}) values (old.{x}); else new.{y} := new.{x}; end if;"
      - "delete from {s}; insert into {s} select * from {t};"
sessions:
  engine: postgres
  inputs: [a_script_each, one_log]
  blind: 0.02
  setup:
    - create schema {schema}_b
    - set search_path to {schema}
  statements:
    create table {any} as select * from {from}: 6
    create table {any} as select id, {x} as {y} from {from}: 3
    create table if not exists {any} as select * from {from}: 1
    create table {any} (like {from}): 2
    create temp table {name} as select * from {from}: 3
    create temp view {name} as select * from {from}: 1
    create view {any} as select * from {from}: 1
    insert into {any} select * from {from}: 5
    truncate {any}: 3
    delete from {any}: 1
    drop table {any}: 4
    drop table if exists {any} cascade: 1
    alter table {any} rename to {name}: 2
    alter table {any} set schema {schemas}: 2
    alter table {any} drop column {x}: 1
    alter table {any} rename column {x} to {y}: 1
    set search_path to {schemas}: 2
    set search_path to {schemas}, {schema}: 2
    begin: 2
    commit: 2
    rollback: 2
    savepoint one: 2
    rollback to one: 3
    release one: 1
    discard temp: 1
    prepare {schema}_p as insert into {any} select * from {from}: 1
    execute {schema}_p: 2
  choices:
    schemas: ["{schema}", "{schema}_b"]
    any: [a, b, a, b, "{schema}.a", "{schema}.b", "{schema}_b.a", "{schema}_b.b"]
    from: [a, b, a, b, "{people}", "{people}", people, "{schema}.a", "{schema}_b.a"]
    name: [a, b]
writes:
  engine: postgres
  inputs: [a_script_each]
  blind: 0.02
  setup:
    - create table {a} (id int unique, email text, note text)
    - create table {b} (id int unique, note text, email text)
    - create table {c} (id int unique, other text, email text)
    - insert into {a} (id) values (1)
    - insert into {b} (id) values (1)
  statements:
    insert into {t} select * from {s} on conflict (id) do update set {y} = excluded.{x}: 2
    insert into {t} as t (id, {z}) select id, {x} from {s} on conflict (id) do update set ({y}, id) = (excluded.{z}, t.id): 2
    insert into {t} as t values (1) on conflict (id) do update set {y} = t.{x}: 1
    insert into {t} as t values (1) on conflict (id) do update set {y} = (select max({x}) from {s}): 1
    insert into {t} as t select * from {s} on conflict (id) do update set ({y}, id) = row(excluded::text, t.id): 1
    update {t} set ({y}, {z}) = (select {x}, {z} from {s} limit 1): 2
    update {t} set ({y}, {z}) = ({z}, {y}): 1
    update {t} t set (id, {y}, {z}) = (s.*) from {s} s: 1
    update {t} t set (id, {y}, {z}) = (select s.* from {s} s limit 1): 1
    update {t} t set (id, {y}, {z}) = row(s.*) from {s} s: 1
    update {t} set {y} = v.one from (select {x} from {s}) v(one): 1
    update {t} set {y} = null: 1
    update only {t} as t set {y} = (s).{x} from {s} s: 1
    with w as (update {s} set id = id returning {x}) insert into {t} ({y}) table w: 1
    with w as (update {t} t set id = t.id from {s} s returning s.*) insert into {u} select 9, w.{x} from w: 1
    with w as (insert into {t} ({z}) select {x} from {s} returning *) update {u} set {y} = w.{z} from w: 2
    with w as (delete from {t} t using {s} s returning s.{x} as v) insert into {u} ({y}) select v from w: 1
    with w as (delete from {t} returning *) insert into {u} ({y}) select {x} from w: 2
    with w as (delete from {t}) insert into {u} ({y}) select {x} from {t}: 1
    with w as (insert into {t} ({y}) select {x} from {s}) delete from {t}: 1
    with w as (insert into {t} ({y}) select {x} from {s}) select 1: 1
    with w(one, two) as (select {x}, {z} from {s}) update {t} set {y} = one, {z} = two from w: 1
    merge into {t} t using {s} s on t.id = s.id when matched then update set ({y}, {z}) = (s.{x}, t.{y}) when not matched then insert values (s.id, s.{x}): 2
    merge into {t} t using (select * from {s}) s(i, p, q) on false when not matched then insert ({y}) values (p): 1
    insert into {t} ({y}) values ((select max({x}) from {s})), (default): 1
    insert into {t} select (s).* from {s} s on conflict do nothing: 1
    insert into {t} select (json_populate_record(null::{t}, to_json(s))).* from {s} s on conflict do nothing: 1
    insert into {t} ({y}) select value from {s} s, jsonb_each_text(to_jsonb(s)): 1
    insert into {t} ({y}) select v from {s} s, lateral (values (s.{x}), (s.{z})) l(v): 1
    insert into {t} ({y}) select to_jsonb(s) - '{x}' from {s} s: 1
    insert into {t} ({y}, {z}) select * from unnest((select array_agg({x}) from {s}), array['k']): 1
    insert into {t} ({y}) (select 'k') union all (select {x} from {s}): 1
    alter table {t} alter {y} type text using {x}, alter {x} type text using null: 1
    alter table {t} drop {x}, add {x} text: 1
    truncate {t}, {u}: 1
mysql:
  engine: mysql
  inputs: [a_script_each, one_log]
  blind: 0.1
  setup:
    - use {schema}
  cleanup: drop temporary table if exists {schema}.a, {schema}.b, {schema}.c
  statements:
    create table {t} as select * from {s}: 4
    create table {t} select id, {x} as {y} from {s}: 2
    create table {t} ({y} text, id int primary key) select * from {s}: 2
    create or replace table {t} select * from {s}: 1
    create table {t} like {s}: 2
    create table {t} (id int primary key, {x} text, {y} text): 3
    create temporary table {t} select * from {s}: 1
    create or replace view {t} as select * from {s}: 1
    insert into {t} select * from {s}: 4
    replace into {t} select * from {s}: 1
    insert into {t} set id = 1, {y} = (select max({x}) from {s}): 1
    insert into {t} set id = 2, {x} = @v, {y} = {x}: 1
    insert into {t} (id, {x}, {y}) values (3, @v, {x}): 1
    insert into {t} (id) values (1): 1
    insert into {t} (id) select id from {s} s on duplicate key update {y} = s.{x}: 1
    insert into {t} select * from {s} s on duplicate key update {y} = values({x}): 1
    update {t} t join {s} s on s.id = t.id set t.{y} = s.{x}: 2
    update {s} s, {t} t set t.{y} = s.{x}: 1
    update {t} set {x} = @v, {y} = {x}: 1
    update {t} set {y} = {x}, {x} = null: 1
    update {t} set {y} = @w, {x} = (@w := {x}): 1
    select max({x}) into @v from {s}: 2
    select @v := {x} from {s}: 1
    set @w = @v, @v = null: 1
    set @v = (select max({x}) from {s}): 1
    update {t} set {y} = @w: 1
    rename table {t} to {u}: 2
    rename table {t} to spare, {u} to {t}, spare to {u}: 2
    alter table {t} rename {u}: 1
    alter table {t} change {x} {y} text: 2
    alter table {t} change {x} {y} text, change {y} {x} text: 2
    alter table {t} modify {x} text first: 1
    alter table {t} add {x} text after id: 2
    alter table {t} add {y} text as ({x}) stored: 1
    alter table {t} add {y} text default ({x}): 1
    alter table {t} drop {x}: 1
    alter table {t} drop {x}, change {y} {x} text: 1
    alter table {t} add system versioning: 1
    create or replace trigger {name} before insert on {t} for each row set new.{y} = new.{x}: 1
    create or replace trigger {name} after insert on {t} for each row insert into {u} (id, {y}) values (new.id, new.{x}): 1
    create or replace trigger {name} before delete on {t} for each row insert into {u} (id, {y}) values (old.id, old.{x}): 1
    prepare p from 'insert into {t} select * from {s}': 1
    execute p: 1
    delete t from {t} t join {s} s on false: 1
    delete from {t} limit 0: 1
    delete from {t}: 1
    truncate {t}: 2
    drop table {t}: 2
    drop temporary table if exists {t}: 1
duckdb:
  engine: duckdb
  inputs: [a_script_each, a_script_a_day, one_log, a_log_a_day]
  blind: 0.05
  blind in a_script_a_day: 0.08
  statements:
    create or replace table {t} as from {s}: 8
    create or replace table {t} as select id, {x} from {s}: 2
    create or replace table {t} as select * replace ({x} as {y}) from {s}: 1
    create or replace table {t} (id, {x}, {y}) as from {s}: 1
    create or replace table {t} (id int primary key, {x} text, {y} text): 3
    create table if not exists {t} as from {s}: 1
    create or replace view {t} as from {s}: 2
    create or replace view {t} as select id, {x} as {y} from {s}: 1
    insert into {t} from {s}: 3
    insert into {t} by name from {s}: 3
    insert into {t} by name select id, {x} as {y} from {s}: 1
    insert or replace into {t} from {s}: 1
    insert into {t} from {s} on conflict do update set {y} = excluded.{x}: 1
    merge into {t} using {s} s using (id) when matched then update when not matched then insert: 1
    update {t} set {y} = {x}, {x} = {y}: 1
    copy {s} to '{schema}_{name}.parquet': 2
    copy {t} from '{schema}_{name}.parquet': 2
    create or replace table {t} as from '{schema}_{name}.parquet': 2
    alter table {t} rename to {name}: 3
    alter view {t} rename to {name}: 1
    alter table {t} rename {x} to {y}: 2
    alter table {t} drop {x}: 1
    alter table {t} add {x} text: 1
    alter table {t} alter {y} type text using {x}: 1
    truncate {t}: 2
    drop table {t}: 2
    drop view {t}: 1
sqlite:
  engine: sqlite
  inputs: [a_script_each]
  blind: 0.05
  statements:
    create table {t} as select * from {s}: 5
    create table {t} as select id, {x} as {y} from {s}: 2
    create table {t} (id int primary key, {x} text, {y} text): 3
    create view {t} as select * from {s}: 2
    insert into {t} select * from {s}: 4
    replace into {t} select * from {s}: 1
    insert or ignore into {t} (id, {y}) select id, {x} from {s}: 1
    insert into {t} select * from {s} where true on conflict do update set {y} = excluded.{x}: 1
    update or replace {t} set {y} = (select {x} from {s}): 1
    update {t} set ({y}, id) = (select {x}, id from {s}): 1
    update {t} set {y} = s.{x} from {s} s: 1
    create trigger {f} after insert on {name} begin update {another} set {y} = new.{x}; end: 2
    create trigger {f} before delete on {name} begin insert into {another} ({y}) values (old.{x}); end: 2
    create trigger {f} instead of insert on {name} begin insert into {another} ({y}) values (new.{x}); end: 2
    alter table {t} add {y} text as ({x}): 1
    alter table {t} add {x} text: 1
    alter table {t} rename to {name}: 3
    alter table {t} rename {x} to {y}: 2
    alter table {t} drop {x}: 1
    delete from {t}: 2
    drop table {t}: 2
    drop view {t}: 1
  choices:
    another: [a, b, c]
