-- One row is a line of an export. The names in braces stand for its columns and for the source of the texts.
--
-- Each kind's query makes the table `export`, with a row for each article of a group, and its columns in their order.
-- It needs <unit>_id, article_id, outlet, url, date, title, source, crawl and text_sha256, and these:
--   text       null, unless it is another than the stored one
--   group_day  the day by which the datasheet counts the group; not exported
--   line       the order of the rows; not exported
-- An export without text leaves out text, title, and every column whose name ends in _title.
select {columns}
from (
    select export.* replace (coalesce(export.text, texts.text) as text), imported.extra
    from export
    left join ({texts}) as texts using (article_id)
    left join (select article_id, extra from stored_articles where extra is not null) as imported using (article_id)
)
order by line
