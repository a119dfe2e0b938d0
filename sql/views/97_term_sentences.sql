create or replace view term_sentences as
with uses as (
    select
        candidate_id,
        outlet,
        article_id,
        sentence_index,
        text,
        unnest(string_split(concat_ws('|', first_terms, repeated_terms), '|')) as term,
    from read_sentences
    inner join scoped_articles using (reading_id)
    where is_compared
)

select term, candidate_id, panel, outlet, article_id, sentence_index, text
from uses
inner join outlets using (outlet)
semi join stored_terms
    on stored_terms.is_within_events
    and not stored_terms.is_avoided
    and stored_terms.term = uses.term
    and stored_terms.position = outlets.position
    and coalesce(stored_terms.outlet, uses.outlet) = uses.outlet;

comment on view term_sentences is 'One row is a sentence in which an outlet uses one of its own distinctive terms, or one of its panel''s.';
comment on column term_sentences.term is 'The term.';
comment on column term_sentences.candidate_id is 'As in sentence_matches.';
comment on column term_sentences.panel is 'The key of the outlet''s panel.';
comment on column term_sentences.outlet is 'The key of the article''s outlet.';
comment on column term_sentences.article_id is 'The article.';
comment on column term_sentences.sentence_index is 'The sentence''s place in the article, from 0.';
comment on column term_sentences.text is 'The sentence.';
