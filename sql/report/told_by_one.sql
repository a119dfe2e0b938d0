-- One row is a fact or a quotation of a largest event that only one panel has. Those that more of its outlets have come
-- first, then those with a name or a number, and then the earlier ones. A fact can be read without its neighbours.
with passages as (
    select 'fact' as kind, article_id, sentence_index, text, also_in, null as speaker
    from matched_sentences
    inner join largest_reports using (matching_id, article_id)
    inner join read_sentences using (reading_id, sentence_index)
    where
        other_panels = 0
        and read_sentences.words between 10 and 50
        and regexp_matches(text, '^[^“”"]*\.$')
        and not regexp_matches(text, '^(He|She|They|It|His|Her|Their|That|This|These|Those|But|And|So|I|We)\b')
    union all
    select 'quotation', article_id, sentence_index, text, also_in, speaker
    from matched_quotations
    inner join largest_reports using (matching_id, article_id)
    inner join quotation_speakers using (article_id, start_offset)
    where other_panels = 0 and length(text) >= 50
)

select
    event_id,
    position,
    kind,
    text,
    speaker,
    also_in,
    outlet,
    title,
    url,
    row_number() over (
        partition by event_id, position, kind
        order by len(also_in) desc, regexp_matches(text, '\d|\s\p{Lu}\S+ \p{Lu}') desc, sentence_index, article_id, text
    ) as choice,
from passages
inner join largest_reports using (article_id)
qualify choice <= 12
order by choice, event_id, position, kind;
