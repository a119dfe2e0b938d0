-- One row is a term that stands out, with a few of its sentences, picked by a hash so that they stay the same.
with shown as (
    select * from distinctive_terms where rank <= $most_terms and z >= 1.96
),

examples as (
    select
        shown.panel,
        shown.outlet,
        shown.term,
        min_by({'outlet': term_sentences.outlet, 'text': text, 'candidate_id': candidate_id}, md5(text), 3) as sentences,
    from shown
    inner join term_sentences
        on term_sentences.term = shown.term
        and term_sentences.panel = shown.panel
        and term_sentences.outlet = coalesce(shown.outlet, term_sentences.outlet)
    group by all
)

select shown.*, sentences
from shown
inner join examples
    on examples.term = shown.term and examples.panel = shown.panel and examples.outlet is not distinct from shown.outlet
order by rank;
