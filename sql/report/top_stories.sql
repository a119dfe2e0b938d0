-- One row is one of the stories with the most articles in the scope, with a few headlines of each panel.
with top as (
    select story_id, count(*) as articles, count(distinct event_id) as events
    from held_articles
    where is_in_scope
    group by story_id
    having articles >= $least_articles
    order by articles desc, story_id
    limit $most_stories
),

drawn as (
    select story_id, position, {'outlet': outlet, 'title': title, 'url': url, 'published_on': published_on} as headline
    from (select story_id, article_id from held_articles semi join top using (story_id))
    inner join scoped_articles using (article_id)
    qualify row_number() over (partition by story_id, position order by md5(article_id)) <= 4
)

select top.*, name, list(headline order by position, headline.published_on, headline) as headlines
from top
inner join (select story_id, name from stories) using (story_id)
inner join drawn using (story_id)
group by all
order by articles desc, story_id;
