-- Keeps the best copy of each article, whatever the order of arrival: one that
-- the user pinned, then a whole one, the fullest, an import, the earliest capture.
create temporary macro precedence(copy) as (
    copy.is_pinned is not true,
    copy.defect is not null,
    -copy.word_count,
    copy.source <> 'import',
    copy.captured_at,
    copy.published_on,
    copy.text_sha256,
    copy.title,
    copy.url,
    copy.source_file,
    copy.source_offset
);

-- A correction may drop a few paragraphs. An opening or an abstract is far
-- shorter, or else stops in mid-sentence. What trimming took does not count.
create temporary macro is_excerpt(copy, of_words) as
copy.word_count + copy.trimmed_words < 0.7 * of_words
or (
    copy.word_count + copy.trimmed_words < 0.95 * of_words
    and regexp_matches(copy.text, '(\.\.\.|…|chars\]|[\pL\pN,])\s*$')
);

create temporary table best_incoming as
select *
from incoming
qualify row_number() over (partition by article_id order by precedence(incoming)) = 1;

-- An id that comes from content changes with a corrected title or day, so such
-- a row takes the id of the earlier import of the same text. A document of a
-- database corrects nothing: the same text on another day is another edition.
update best_incoming
set article_id = earlier.article_id
from (
    select distinct on (stored.article_id) stored.article_id, corrected.article_id as new_id
    from stored_articles as stored
    inner join best_incoming as corrected using (outlet, url, text_sha256)
    where
        corrected.own_day is not null
        and corrected.medium is null
        and stored.medium is null
        and corrected.article_id not in (select article_id from stored_articles)
        and stored.article_id not in (select article_id from best_incoming)
        and stored.source = 'import'
        and (
            stored.revision <> corrected.revision
            or (stored.title, stored.own_day) = (corrected.title, corrected.own_day)
        )
    order by stored.article_id, new_id
) as earlier
where best_incoming.article_id = earlier.new_id;

-- An id also changes if newer rules read the same words otherwise. A document
-- is then known by its place in its file, its day and its title, and a row by
-- its other fields too.
update best_incoming
set article_id = earlier.article_id
from (
    select distinct on (again.article_id) stored.article_id, again.article_id as new_id
    from stored_articles as stored
    inner join best_incoming as again using (source_file, source_offset, outlet, own_day)
    where
        again.title <> ''
        and starts_with(stored.title, again.title)
        and (
            (stored.medium is not null and again.medium is not null)
            or (stored.url, stored.byline, stored.extra) is not distinct from (again.url, again.byline, again.extra)
        )
        and stored.revision <> again.revision
        and again.article_id not in (select article_id from stored_articles)
        and stored.article_id not in (select article_id from best_incoming)
    order by new_id, stored.article_id
) as earlier
where best_incoming.article_id = earlier.new_id;

-- Without the text, which would all be decompressed.
create temporary table rivals as
select stored_articles.* exclude (text)
from stored_articles
semi join best_incoming using (article_id);

create temporary table replaced as
select article_id
from rivals
inner join best_incoming using (article_id)
where
    case
        -- A later import corrects an earlier one.
        when best_incoming.source = 'import' and rivals.source = 'import' and best_incoming.revision <> rivals.revision
            then best_incoming.is_pinned or not is_excerpt(best_incoming, rivals.word_count)
        -- A capture that is read again with other rules replaces its old reading.
        when
            (best_incoming.source_file, best_incoming.source_offset) = (rivals.source_file, rivals.source_offset)
            and best_incoming.revision <> rivals.revision
            then true
        -- A capture that was chosen from a listing with gaps gives way to the choice from the whole listing.
        when
            best_incoming.source = 'cc-main'
            and (rivals.source_file, rivals.source_offset) in (
                select (filename, record_offset) from fetches where is_provisional
            )
            then best_incoming.defect is null or rivals.defect is not null
        else precedence(best_incoming) < precedence(rivals)
    end;

delete from stored_articles where article_id in (select article_id from replaced);

create temporary table saved as
select article_id from best_incoming anti join rivals using (article_id)
union all
from replaced;

insert into stored_articles by name
select best_incoming.* exclude (trimmed_words)
from best_incoming
semi join saved using (article_id)
order by published_on, article_id;

-- Whether match_twins has anything to do.
select exists (
    from stored_articles
    where own_day is not null and outlet in (select outlet from best_incoming semi join saved using (article_id))
) as may_have_twins;
