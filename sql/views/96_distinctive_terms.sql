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
    spelling,
    is_name,
    low,
    high,
    events,
    scope,
from panel_terms
where is_within_events and not is_avoided;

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
comment on column distinctive_terms.spelling is 'The term as it is usually written.';
comment on column distinctive_terms.is_name is 'It has a capitalised word, so it is part of a name, a title or an abbreviation.';
comment on column distinctive_terms.low is 'The lower end of a 95% interval for share less other_share. It does not allow for the term''s being picked out of thousands.';
comment on column distinctive_terms.high is 'The upper end.';
comment on column distinctive_terms.events is 'The events of those pairs.';
comment on column distinctive_terms.scope is 'The part of the study that was compared.';

create or replace view corpus_terms as
select panel, outlet, rank, term, spelling, is_name, pairs, share, other_share, low, high, z, q, similar_terms, main_outlet, scope
from panel_terms
where not is_within_events and not is_avoided;

comment on view corpus_terms is 'One row is a word or phrase that an outlet or a panel uses more than the other panels do in the same months, whatever the event. One report stands for each event.';
comment on column corpus_terms.panel is 'The key of the panel.';
comment on column corpus_terms.outlet is 'The key of the outlet; null in a row that stands for a whole panel of several.';
comment on column corpus_terms.rank is '1 has the highest z.';
comment on column corpus_terms.term is 'The word or phrase, in lower case.';
comment on column corpus_terms.spelling is 'As in distinctive_terms.';
comment on column corpus_terms.is_name is 'As in distinctive_terms.';
comment on column corpus_terms.low is 'The lower end of a 95% interval for share less other_share.';
comment on column corpus_terms.high is 'The upper end.';
comment on column corpus_terms.pairs is 'The pairs of one of its articles and one of another panel that were tested.';
comment on column corpus_terms.share is 'The share of those pairs in which its article has the term, when both are read to the same length.';
comment on column corpus_terms.other_share is 'The share in which the other article has it.';
comment on column corpus_terms.main_outlet is 'The one outlet of the panel that uses the term four times as often as the rest, if there is one.';
comment on column corpus_terms.z is 'The z-score of a sign test, on pairs of articles that are read to the same length.';
comment on column corpus_terms.q is 'That test''s exact p-value, adjusted for false discovery. It is at most 0.05.';
comment on column corpus_terms.similar_terms is 'The overlapping terms that stand out too, and are folded into this one.';
comment on column corpus_terms.scope is 'The part of the study that was compared.';

create or replace view avoided_terms as
select panel, is_within_events, rank, term, spelling, is_name, pairs, share, other_share, low, high, q, main_outlet, scope
from panel_terms
where is_avoided;

comment on view avoided_terms is 'One row is a word or phrase that one of three panels uses less than the other two, by more than chance.';
comment on column avoided_terms.panel is 'The key of the panel.';
comment on column avoided_terms.is_within_events is 'It was tested as in distinctive_terms, or else as in corpus_terms.';
comment on column avoided_terms.rank is '1 is the surest.';
comment on column avoided_terms.term is 'The word or phrase, in lower case.';
comment on column avoided_terms.spelling is 'As in distinctive_terms.';
comment on column avoided_terms.is_name is 'As in distinctive_terms.';
comment on column avoided_terms.pairs is 'The pairs of one of its articles and one of another panel that were tested.';
comment on column avoided_terms.share is 'The share of those pairs in which its article has the term, when both are read to the same length.';
comment on column avoided_terms.other_share is 'The share in which the other article has it.';
comment on column avoided_terms.low is 'The lower end of a 95% interval for share less other_share.';
comment on column avoided_terms.high is 'The upper end.';
comment on column avoided_terms.q is 'The sign test''s exact p-value, adjusted for false discovery. It is at most 0.05.';
comment on column avoided_terms.main_outlet is 'The one outlet of the other panels that uses the term four times as often as the rest, if there is one.';
comment on column avoided_terms.scope is 'The part of the study that was compared.';
