create or replace macro quotes_of_sources(by_panel) as table
select
    source,
    bias_type,
    count(*) as spans,
    count_if(is_quote)::bigint as in_quotes,
    in_quotes / spans as share,
from (select *, if(by_panel, panel, outlet) as source from gold_spans inner join outlets using (outlet))
group by bias_type, rollup (source);

create or replace view bias_in_quotes as
select source as outlet, * exclude (source) from quotes_of_sources(false);

comment on view bias_in_quotes is 'One row is how much of an outlet''s bias of one type is quoted.';
comment on column bias_in_quotes.outlet is 'The outlet''s key; null for all outlets together.';
comment on column bias_in_quotes.bias_type is 'lexical or informational.';
comment on column bias_in_quotes.spans is 'Gold spans.';
comment on column bias_in_quotes.in_quotes is 'Those that are part of a quotation.';
comment on column bias_in_quotes.share is 'in_quotes over spans, from 0 to 1.';
