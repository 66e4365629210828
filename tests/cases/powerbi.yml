# Each case is the table `T` of a model `m`. In a query, USERS and ORDERS open those tables of `shop`.
# `edges` are all of T's, and `lost` the assets with a blind spot. "" may be any table.
power_query:
  renames_selections_and_added_columns:
    m: |
      let Source = USERS,
          #"Kept rows" = Table.SelectRows(Source, each [Country] = "PT"),
          Renamed = Table.RenameColumns(#"Kept rows", {{"Email", "Contact"}, {"Phone", "Email"}}),
          Added = Table.AddColumn(Renamed, "Loud", each Text.Upper([Contact]), type nullable text),
          Flag = Table.AddColumn(Added, "Staff", each if Text.Contains([Contact], "x") then 1 else 0),
          Last = Table.SelectColumns(Flag, {"Contact", "Email", "Loud", "Staff"})
      in Last
    edges: [Users.Email copy Contact, Users.Phone copy Email, Users.Email transform Loud,
            Users.Email reveal Staff, Users.Country indirect]
  a_filter_on_another_tables_column:
    m: Table.SelectRows(ORDERS, each [Total] > 0 and List.Contains(USERS[Email], [ShipTo]))
    edges: [Orders.ShipTo copy ShipTo, Users.Email match ShipTo, Orders.Total copy Total, Users.Email indirect,
            Orders.ShipTo indirect, Orders.Total indirect]
  a_filter_that_keeps_the_others:
    m: Table.SelectRows(ORDERS, each not List.Contains(USERS[Email], [ShipTo]))
    edges: [Orders.ShipTo copy ShipTo, Orders.Total copy Total, Users.Email indirect, Orders.ShipTo indirect]
  a_merge:
    m: |
      let Joined = Table.NestedJoin(ORDERS, {"UserId"}, USERS, {"Id"}, "Buyer", JoinKind.LeftOuter)
      in Table.ExpandTableColumn(Joined, "Buyer", {"Email"}, {"Buyer.Email"})
    edges: [Users.Email copy Buyer.Email, Orders.Total copy Total, Orders.UserId indirect, Users.Id indirect]
  a_related_table_is_expanded:
    m: Table.ExpandRecordColumn(ORDERS, "Users", {"Email"})
    edges: [Users.Email copy Email]
  an_append:
    m: Table.Combine({USERS, Table.RenameColumns(ORDERS, {"ShipTo", "Email"})})
    edges: [Users.Email copy Email, Orders.ShipTo copy Email]
  grouping:
    m: |
      Table.Group(USERS, {"Country"}, {{"All", each Text.Combine([Email], ",")},
        {"People", each List.Count([Email]), Int64.Type}})
    edges: [Users.Country copy Country, Users.Email transform All, Users.Email aggregate People]
  splitting_and_unpivoting:
    m: |
      let Split = Table.SplitColumn(USERS, "Email", Splitter.SplitTextByDelimiter("@"), {"Who", "Host"})
      in Table.Unpivot(Split, {"Phone", "Who"}, "Attribute", "Value")
    edges: [Users.Email transform Host, Users.Email transform Value, Users.Phone copy Value]
  native_sql_with_a_parameter:
    m: |
      let Day = Date.ToText(DateTime.LocalNow()) in Sql.Database(Server, "shop",
        [Query = "select upper(Email) as Loud#(lf)from Users where Seen > '" & Day & "'"])
    edges: [Users.Email transform Loud, Users.Seen indirect]
  a_function_of_its_own:
    m: |
      let tidy = (t as table, optional n as number) as table => Table.DuplicateColumn(t, "Email", "Copy")
      in tidy(USERS)
    edges: [Users.Email copy Copy]
  a_step_that_is_not_understood:
    m: Table.Transpose(USERS)
    columns: [Column1]
    edges: [Users unknown]
    lost: [Users, m.T]
  a_script:
    m: Python.Execute("x", [dataset = USERS]){[Name = "out"]}[Value]
    columns: [Anything]
    edges: [Users unknown]
    lost: [Users, m.T]
  a_procedure:
    m: Value.NativeQuery(Sql.Database(Server, "shop"), "EXEC everyone")
    columns: [Anything]
    edges: []
    lost: ["", m.T]
  not_m:
    m: let Source = in
    columns: [Anything]
    edges: []
    lost: ["", m.T]
dax:
  columns_and_measures:
    fields:
      Loud: UPPER(People[Email]) // People[Phone]
      Count: CALCULATE(DISTINCTCOUNT('People'[Email]), FILTER(People, People[City] = "Porto"))
      All: VAR kept = VALUES(People[Email]) RETURN CONCATENATEX(kept, [Email], ", ")
      Staff: IF(CONTAINSSTRING(People[Email], "x"), 1, 0)
      Found: LOOKUPVALUE(People[Phone], People[City], "Porto")
    edges: [People.Email transform Loud, People.Email aggregate Count, People.City indirect Count,
            People.Email transform All, People.Email reveal Staff, People.Phone copy Found,
            People.City indirect Found]
  a_calculated_table:
    table: |
      UNION(SELECTCOLUMNS(FILTER(People, [City] <> ""), "Contact", [Email]), DISTINCT(People[Phone]))
    edges: [People.Email copy Contact, People.Phone copy Contact, People.City indirect]
  a_summary:
    table: SUMMARIZE(People, People[City], "Heads", COUNT(People[Email]))
    edges: [People.City copy City, People.Email aggregate Heads]
  a_table_function_that_is_not_understood:
    table: SUBSTITUTEWITHINDEX(People, "i", People, [City], ASC)
    columns: [i]
    edges: [People unknown]
    lost: [People, m.T]
