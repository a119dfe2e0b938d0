create or replace view settings as
select
    min_words,
    max_words,
    lead_sentences,
    window_days,
    outlet_definitions,
    sha256(politics_model) as politics_model_sha256,
    is_demo,
from stored_settings;

comment on view settings is 'The one row is the settings that the study remembers. Its panels are in outlets.';
comment on column settings.min_words is 'The fewest words of an article that is kept.';
comment on column settings.max_words is 'The most words of an article that is kept.';
comment on column settings.lead_sentences is 'How many sentences are compared, after the title.';
comment on column settings.window_days is 'The most days between the articles of a triplet.';
comment on column settings.outlet_definitions is 'The tables of your own outlets files and the domains in your panels, as JSON.';
comment on column settings.politics_model_sha256 is 'The SHA-256 of your own political model; null for the bundled one.';
comment on column settings.is_demo is 'The folder holds the demo''s invented articles, and takes no real ones.';
