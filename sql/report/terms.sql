-- One row is a term that the report shows, with a sentence from each of a few articles. One outlet's habit is shown under
-- that outlet alone. Terms go by the low end of their log-odds, since z puts slight differences in common words first.
with shown as (
    select
        *,
        log_odds - 2 * sqrt(1 / (events_more + 0.5) + 1 / (events_less + 0.5)) as least_odds,
        outlet is null or position in (select position from outlets group by position having count(*) = 1) as is_panel,
        row_number() over (order by is_within_events, position, outlet, least_odds desc, rank) as number,
    from panel_terms
    where q is not null and main_outlet is null
    qualify row_number() over (partition by is_within_events, position, outlet order by least_odds desc, rank) <= if(is_panel, $most_terms, $most_terms // 2)
),

uses as (
    select number, {'text': text, 'outlet': outlet, 'title': title, 'url': url, 'published_on': published_on} as sentence
    from (select number, term, unnest(examples[:if(is_panel, 5, 2)]) as article_id from shown)
    inner join scoped_articles using (article_id)
    inner join read_sentences using (reading_id)
    where contains('|' || first_terms || '|', '|' || term || '|')
)

select shown.*, sentences
from shown
inner join (select number, list(sentence order by sentence.published_on, sentence) as sentences from uses group by number) using (number)
order by number;
