-- One row says whom a name means in an article of the scope.
with in_scope_names as (
    from names_in_articles semi join scoped_articles using (article_id)
)

select article_id, name, person from in_scope_names inner join meanings using (name, title, event_id)
union
select article_id, name, person
from in_scope_names
inner join (select distinct name, person from meanings where event_id is null) using (name)
order by all;
