-- A store from before studies remembered outlets files has only the key and name of a user's own outlet. Its domains are
-- taken from its articles: the hosts of its crawled pages, or else the commonest host of its rows.
update stored_settings
set outlet_definitions = json_merge_patch(outlet_definitions, added)
from (
    with hosts as (
        select
            outlet,
            regexp_extract(lower(url), '^https?://(?:www\.)?([\w-]+(?:\.[\w-]+)+)', 1) as host,
            bool_or(source <> 'import') as is_crawled,
            count(*) as articles,
        from stored_articles
        group by all
    ),

    own as (
        select
            outlet,
            name,
            coalesce(
                list(host order by articles desc, host) filter (is_crawled),
                list(host order by articles desc, host) filter (host is not null)[:1],
                [outlet || '.invalid']
            ) as domains,
        from stored_outlets
        left join (from hosts where host <> '') using (outlet)
        where
            outlet not in (select unnest(json_keys(outlet_definitions)) from stored_settings)
            and outlet not in (
                'abc', 'ap', 'breitbart', 'cbs', 'cnn', 'dailycaller', 'fox', 'guardian', 'hpo', 'latimes', 'nbc', 'npr',
                'nypost', 'nyt', 'politico', 'reuters', 'thehill', 'usatoday', 'vox', 'wapo', 'washtimes'
            )
        group by outlet, name
    )

    select json_group_object(outlet, {'name': nullif(name, upper(outlet)), 'domains': domains}) as added from own having count(*) > 0
);
