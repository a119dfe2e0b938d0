-- One row is a sentence that only one panel has, drawn by a hash: one for each of a few articles of each outlet.
with drawn_articles as (
    from scoped_articles
    where is_compared and alone_sentences > 0
    qualify row_number() over (partition by outlet order by md5(article_id)) <= $most
),

passages as (
    select 'sentence' as kind, article_id, text
    from matched_sentences
    inner join drawn_articles using (matching_id, article_id)
    inner join read_sentences using (reading_id, sentence_index)
    where other_panels = 0
    union all
    select 'quotation', article_id, text
    from matched_quotations
    inner join drawn_articles using (matching_id, article_id)
    where other_panels = 0
)

select kind, position, text, outlet, title, url, published_on
from passages
inner join drawn_articles using (article_id)
qualify row_number() over (partition by kind, article_id order by md5(text)) = 1
order by md5(article_id), kind;
