-- One row is who says a quotation of the scope: the person to whom the passage around it is given.
select quoted.article_id, quoted.start_offset, min(person) as speaker
from matched_quotations as quoted
inner join scoped_articles using (matching_id, article_id)
inner join read_attributions as said using (reading_id)
inner join resolved_names on resolved_names.article_id = quoted.article_id and resolved_names.name = said.source
where source_kind = 'person' and quoted.start_offset >= said.start_offset and quoted.start_offset < said.end_offset
group by all
order by all;
