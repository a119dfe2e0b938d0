-- One row is a term that the report shows, with a sentence from each of a few articles. One outlet's habit is shown under
-- that outlet alone. Slight differences are left out, since they are sure in common words such as "said".
with classed as (
    select *, outlet is null or position in (select position from outlets group by position having count(*) = 1) as is_panel
    from panel_terms
    where q is not null and main_outlet is null and greatest(share, other_share) >= $least_ratio * least(share, other_share)
),

shown as (
    select *, row_number() over (order by is_within_events, position, outlet, is_avoided, rank) as number
    from classed
    where not (is_avoided and is_name)
    qualify
        row_number() over (partition by is_within_events, position, outlet, is_avoided, is_name and is_panel order by is_name, rank)
        <= if(is_panel and not is_avoided and not is_name, $most_terms, $most_terms // 2)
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
