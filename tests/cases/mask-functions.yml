# The policy calls util.hide a mask. `hides` says whether its code agrees. Model-labelled.

it only tidies:
  hides: false
  sql: |
    create function util.hide(e text) returns text language sql as $$ select lower(e) $$;
one role sees the value:
  dialect: snowflake
  hides: false
  sql: |
    create function util.hide(val string) returns string as $$ case when current_role() in ('ETL') then val else '***' end $$;
an early return:
  dialect: tsql
  hides: false
  sql: |
    create function util.hide(@e varchar(200)) returns varchar(200) as begin if is_member('etl')=1 return @e; return '***'; end
a parameter without a name:
  hides: false
  sql: |
    create function util.hide(text) returns text language sql as 'select $1';
a bare expression:
  dialect: bigquery
  hides: false
  sql: |
    create function util.hide(e string) as (e);
a pattern:
  hides: true
  sql: |
    create function util.hide(e text) returns text language sql as $$ select regexp_replace(e, '.+@', '***@') $$;
cuts:
  hides: true
  sql: |
    create function util.hide(e text) returns text language plpgsql as $$ begin if e is null then return null; end if; return left(e,1) || repeat('*', length(e)-2) || substring(e from position('@' in e)); end $$;
the parameter is assigned to:
  hides: true
  sql: |
    create function util.hide(e text) returns text language plpgsql as $$ begin e := '*' || right(e,3); return e; end $$;
a later version hides:
  hides: true
  sql: |
    create function util.hide(e text) returns text language sql as $$ select e $$;
    create or replace function util.hide(e text) returns text language sql as $$ select '***' $$;
    create function util.tidy(e text) returns text language sql as $$ select e $$;
