create or replace view panel_bias_in_quotes as
select source as panel, * exclude (source) from quotes_of_sources(true);

comment on view panel_bias_in_quotes is 'One row is how much of a panel''s bias of one type is quoted, as in bias_in_quotes.';
comment on column panel_bias_in_quotes.panel is 'The panel''s key; null for all panels together.';
comment on column panel_bias_in_quotes.bias_type is 'lexical or informational.';
comment on column panel_bias_in_quotes.spans is 'Gold spans.';
comment on column panel_bias_in_quotes.in_quotes is 'Those that are part of a quotation.';
comment on column panel_bias_in_quotes.share is 'in_quotes over spans, from 0 to 1.';
