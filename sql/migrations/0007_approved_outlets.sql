-- A panel may hold several outlets, so a position no longer tells whose an approved article is.
alter table approved_articles add column outlet varchar;

-- Earlier approvals were of the one outlet at their position. An imported triplet's articles may not be stored.
update approved_articles
set outlet = coalesce(
    (
        select any_value(outlet)
        from stored_articles
        inner join stored_outlets using (outlet)
        where stored_articles.article_id = approved_articles.article_id and stored_outlets.position = approved_articles.position
    ),
    (select arg_min(outlet, place) from stored_outlets where stored_outlets.position = approved_articles.position)
);
