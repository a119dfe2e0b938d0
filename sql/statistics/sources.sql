-- One row is an outlet, or a panel of several, whose source is null.
select position, source, list(member) as members from comparison_sources group by all order by position, source;
