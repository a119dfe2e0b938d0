create or replace view articles as
with with_copies as (
    select
        filtered_articles.*,
        case
            when rejection is null and twin_id in (select article_id from standing_twins(false)) then twin_id
            else duplicates.duplicate_of
        end as duplicate_of,
    from filtered_articles
    left join duplicates using (article_id)
)

select
    article_id,
    outlet,
    nullif(url, '') as url,
    title,
    published_on,
    section,
    text,
    word_count,
    is_political,
    is_editorial,
    case
        when rejection is not null then rejection
        when duplicate_of is not null then 'duplicate'
        else 'kept'
    end as verdict,
    case
        when defect is not null then defect_evidence
        when verdict = 'not_in_study' then 'no panel has ' || outlet
        when verdict = 'editorial' then editorial_evidence
        when verdict in ('too_short', 'too_long') then word_count || ' words'
        when verdict = 'duplicate' then 'a copy of ' || duplicate_of
        else political_evidence
    end as evidence,
    duplicate_of,
    political_score,
    wire_agency,
    layout,
    text_sha256,
    source,
    crawl,
    source_file,
    source_offset,
    captured_at,
    byline,
    extra,
    own_day,
from with_copies;

comment on view articles is 'One row is an extracted or imported article, kept or not.';
comment on column articles.article_id is 'A hash of the normalised address or, for a database''s document or a row that has none of its own, of the content.';
comment on column articles.outlet is 'The outlet''s key.';
comment on column articles.url is 'The address as captured or imported; null if an import gave none.';
comment on column articles.title is 'The headline.';
comment on column articles.published_on is 'The day of publication in the outlet''s time zone, on the web where that is known; null if unknown.';
comment on column articles.section is 'The outlet''s own section, if known.';
comment on column articles.text is 'The body, one paragraph a line.';
comment on column articles.word_count is 'The words of the body, split on white space.';
comment on column articles.is_political is 'Mainly about government, elections, politicians or policy.';
comment on column articles.is_editorial is 'An editorial, op-ed, letter or contributor post.';
comment on column articles.verdict is 'kept, or the first reason why not: a defect of the page (such as teaser), not_in_study, editorial, not_political, too_short, too_long or duplicate.';
comment on column articles.evidence is 'What decided the verdict.';
comment on column articles.duplicate_of is 'For a duplicate, the article that stands for it.';
comment on column articles.political_score is 'The text model''s score; null where section or address decided.';
comment on column articles.wire_agency is 'The agency credited with the text, if any.';
comment on column articles.layout is 'The layout that read the page, or general where none fitted; null for an import.';
comment on column articles.text_sha256 is 'The SHA-256 of the body in UTF-8.';
comment on column articles.source is 'The --source that gave it, such as cc-main or live; or archive (a WARC or ARC that you named) or import.';
comment on column articles.crawl is 'The Common Crawl crawl, if it came from one.';
comment on column articles.source_file is 'The file that it was read from.';
comment on column articles.source_offset is 'The record''s byte offset in that file; for an import, its line, or its number among the documents.';
comment on column articles.captured_at is 'When the page was captured, in UTC.';
comment on column articles.byline is 'Who wrote it, as the page or the import says.';
comment on column articles.extra is 'The other columns of an imported row, by name, as in extra[''topic''].';
comment on column articles.own_day is 'For an import whose id comes from its content, the day that it gave before any twin moved it.';
