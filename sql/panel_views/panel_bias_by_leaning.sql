create or replace view panel_bias_by_leaning as
select source as panel, * exclude (source) from leanings_of_sources(true);

comment on view panel_bias_by_leaning is 'One row is a panel''s bias of one type toward the entities of one leaning, as in bias_by_leaning.';
comment on column panel_bias_by_leaning.panel is 'The panel''s key.';
comment on column panel_bias_by_leaning.bias_type is 'lexical or informational.';
comment on column panel_bias_by_leaning.leaning is 'The targets'' leaning: liberal, conservative or neutral; null where nobody has said.';
comment on column panel_bias_by_leaning.spans is 'Gold spans.';
comment on column panel_bias_by_leaning.negative is 'Those of negative polarity.';
comment on column panel_bias_by_leaning.negative_share is 'negative over spans, from 0 to 1.';
