-- One row is a fact or a quotation of a largest event that only one panel has. The model's mark is not enough for a fact.
-- It must be readable without its neighbours, and the other panels' reports must lack a name or a number in it and a third
-- of its longer words. Those that more of the panel's outlets have come first, and then the earlier ones.
create or replace temp macro words_of(text) as regexp_extract_all(text, '\pL{4,}|\d+(?:[,.]\d+)*');

create or replace temp macro stem_of(word) as lower(word)[:5];

with stems as (
    select event_id, stem_of(word) as stem, list(distinct position) as positions
    from (
        select event_id, position, unnest(words_of(text)) as word
        from scoped_articles
        inner join read_sentences using (reading_id)
        where event_id in (select event_id from largest_reports)
    )
    group by all
),

marked as (
    select event_id, position, article_id, sentence_index, text, also_in
    from matched_sentences
    inner join largest_reports using (matching_id, article_id)
    inner join read_sentences using (reading_id, sentence_index)
    where
        other_panels = 0
        and read_sentences.words between 10 and 50
        and regexp_matches(text, '^\p{Lu}[^“”"]*\.$')
        and not regexp_matches(text, '^(He|She|They|It|His|Her|Their|That|This|But|And|So|Here|However|Also|Still|Then)\b')
        and not regexp_matches(text, '\b(I|[Ww]e|[Oo]ur|[Yy]ou|[Tt]hese|[Tt]hose|[Ss]uch)\b')
),

passages as (
    select 'fact' as kind, article_id, sentence_index, text, also_in, null as speaker
    from (select *, unnest(words_of(text)) as word from marked) as words
    inner join stems on stems.event_id = words.event_id and stems.stem = stem_of(word)
    group by all
    having
        avg((len(positions) = 1)::integer) >= 1 / 3
        and bool_or(len(positions) = 1 and regexp_matches(word, '^[\p{Lu}\d]') and not starts_with(text, word))
    union all
    select 'quotation', article_id, sentence_index, text, also_in, speaker
    from matched_quotations
    inner join largest_reports using (matching_id, article_id)
    inner join quotation_speakers using (article_id, start_offset)
    where other_panels = 0 and length(text) >= 50 and regexp_matches(text, '^.\p{Lu}')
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
    row_number() over (partition by event_id, position, kind order by len(also_in) desc, sentence_index, article_id, text) as choice,
from passages
inner join largest_reports using (article_id)
qualify choice <= 12
order by choice, event_id, position, kind;
