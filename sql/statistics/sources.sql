-- One row is an outlet, or a panel of several, whose source is null. Each of three panels is also tested for the terms
-- that it avoids. Of two, those are the other's own.
with sources as (
    select position, source, list(member) as members, len(members) = (select count(*) from outlets where position = own.position) as is_panel
    from comparison_sources as own
    group by position, source
)

select position, source, members, false as is_avoided from sources
union all
select position, source, members, true from sources where is_panel and (select max(position) from outlets) > 2
order by is_avoided, position, source;
