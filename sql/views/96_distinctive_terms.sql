create or replace view panel_terms as
select panel, stored_terms.*, (select scope from stored_scope) as scope
from stored_terms
inner join (select distinct position, panel from outlets) using (position);

create or replace view distinctive_terms as
select
    panel,
    outlet,
    rank,
    term,
    articles,
    other_articles,
    log_odds,
    z,
    q,
    pairs,
    share,
    other_share,
    events_more,
    events_less,
    similar_terms,
    main_outlet,
    scope,
from panel_terms
where is_within_events;

comment on view distinctive_terms is 'One row is a word or phrase that an outlet or a panel uses more than the other panels'' reports of the same events, by more than chance. Each has at most 100.';
comment on column distinctive_terms.panel is 'The key of the panel.';
comment on column distinctive_terms.outlet is 'The key of the outlet; null in a row that stands for a whole panel of several.';
comment on column distinctive_terms.rank is '1 has the highest z.';
comment on column distinctive_terms.term is 'A word, or two with at most a small word between them, in lower case.';
comment on column distinctive_terms.articles is 'Its articles that use the term outside quotations.';
comment on column distinctive_terms.other_articles is 'The other panels'' articles of the same events that do.';
comment on column distinctive_terms.log_odds is 'The logarithm of events_more over events_less, with a half added to each.';
comment on column distinctive_terms.z is 'The z-score of the sign test of those two counts.';
comment on column distinctive_terms.q is 'That test''s exact p-value, adjusted for false discovery. It is at most 0.05.';
comment on column distinctive_terms.pairs is 'The pairs of one of its articles and one of another panel that were tested.';
comment on column distinctive_terms.share is 'The share of those pairs in which its article has the term, when both are read to the same length.';
comment on column distinctive_terms.other_share is 'The share in which the other article has it.';
comment on column distinctive_terms.main_outlet is 'The one outlet of the panel that uses the term four times as often as the rest, if there is one.';
comment on column distinctive_terms.events_more is 'The events in which it has the term more than the others, when articles are paired and read to the same length.';
comment on column distinctive_terms.events_less is 'The events in which it has the term less.';
comment on column distinctive_terms.similar_terms is 'The overlapping terms that stand out too, and are folded into this one.';
comment on column distinctive_terms.scope is 'The part of the study that was compared.';

create or replace view corpus_terms as
select panel, outlet, rank, term, pairs, share, other_share, z, q, similar_terms, main_outlet, scope
from panel_terms
where not is_within_events;

comment on view corpus_terms is 'One row is a word or phrase that an outlet or a panel uses more than the other panels do in the same months, whatever the event. One report stands for each event.';
comment on column corpus_terms.panel is 'The key of the panel.';
comment on column corpus_terms.outlet is 'The key of the outlet; null in a row that stands for a whole panel of several.';
comment on column corpus_terms.rank is '1 has the highest z.';
comment on column corpus_terms.term is 'The word or phrase, in lower case.';
comment on column corpus_terms.pairs is 'The pairs of one of its articles and one of another panel that were tested.';
comment on column corpus_terms.share is 'The share of those pairs in which its article has the term, when both are read to the same length.';
comment on column corpus_terms.other_share is 'The share in which the other article has it.';
comment on column corpus_terms.main_outlet is 'The one outlet of the panel that uses the term four times as often as the rest, if there is one.';
comment on column corpus_terms.z is 'The z-score of a sign test, on pairs of articles that are read to the same length.';
comment on column corpus_terms.q is 'That test''s exact p-value, adjusted for false discovery. It is at most 0.05.';
comment on column corpus_terms.similar_terms is 'The overlapping terms that stand out too, and are folded into this one.';
comment on column corpus_terms.scope is 'The part of the study that was compared.';
