create or replace view panel_bias_by_quartile as
select source as panel, * exclude (source) from quartiles_of_sources(true);

comment on view panel_bias_by_quartile is 'One row is how much of a panel''s bias of one type lies in one quarter of its articles, as in bias_by_quartile.';
comment on column panel_bias_by_quartile.panel is 'The panel''s key; null for all panels together.';
comment on column panel_bias_by_quartile.bias_type is 'lexical or informational.';
comment on column panel_bias_by_quartile.quartile is '1 to 4: the quarter of the body''s sentences in which the middle of the span''s sentence falls.';
comment on column panel_bias_by_quartile.spans is 'Gold spans there. Those in titles are left out.';
comment on column panel_bias_by_quartile.share is 'Their share of the four quartiles'' spans, from 0 to 1.';
comment on column panel_bias_by_quartile.share_low is 'The lower end of the share''s 95% Wilson interval.';
comment on column panel_bias_by_quartile.share_high is 'Its upper end.';
