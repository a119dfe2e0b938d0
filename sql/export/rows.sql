-- One row is a line of an export. The names in braces stand for the source of
-- the texts and for the columns that are left out.
select * {exclusion}
from (
    select
        candidate_id,
        position,
        outlet,
        nullif(url, '') as url,
        date,
        title,
        section,
        main_event,
        entities,
        status,
        rank,
        confidence,
        similarity,
        is_paper_pick,
        is_wire_copy,
        origin,
        approved_by,
        approved_at,
        article_id,
        source,
        crawl,
        captured_at,
        text_sha256,
        coalesce(frozen_text, texts.text) as text,
        sentence_starts,
        sentence_ends,
        panel,
        sample_place,
        stratum,
        weight,
    from export
    left join ({texts}) as texts using (article_id)
)
order by sample_place, rank, position
