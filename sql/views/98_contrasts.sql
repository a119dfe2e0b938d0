create or replace view contrasts as
with panels as (
    select distinct position, panel from outlets
),

both_ways as (
    from stored_contrasts
    union all
    select * replace (other_position as position, position as other_position, -estimate as estimate, -high as low, -low as high)
    from stored_contrasts
)

select
    measure,
    subject,
    own.panel,
    other.panel as other_panel,
    estimate,
    low,
    high,
    events,
    q,
    level + estimate / 2 as panel_level,
    level - estimate / 2 as other_level,
    (select scope from stored_scope) as scope,
from both_ways
inner join panels as own on own.position = both_ways.position
inner join panels as other on other.position = both_ways.other_position;

comment on view contrasts is 'One row is one panel''s figure less another''s, within events. A share is adjusted for length. Each pair of panels stands in both orders, and only if they have ten events in common.';
comment on column contrasts.measure is 'told_alone is the share of an article''s sentences that no other panel has, and quoted_alone the same for its quotations. cited_side, cited_balance and cited_nameless are shares of its attributions, and cited_person is whether it cites someone whom a report of its event cites. tone is the mean tone toward the subject, as in panel_tones. slant is the tone toward conservatives less the tone toward liberals, and slant_own_voice and slant_quoted are the same for one voice.';
comment on column contrasts.subject is 'Whom or what the measure is about; null if it has no subject.';
comment on column contrasts.panel is 'The key of the one panel.';
comment on column contrasts.other_panel is 'The key of the other.';
comment on column contrasts.estimate is 'The difference. For a share, 0.05 is five percentage points.';
comment on column contrasts.low is 'The lower end of its 95% interval, which covers the choice of events but not a model''s errors.';
comment on column contrasts.high is 'The upper end.';
comment on column contrasts.events is 'The events in which both panels have a value.';
comment on column contrasts.q is 'The p-value, adjusted for false discovery among the shares without a subject, or else within its measure. The report claims a difference if this is at most 0.05.';
comment on column contrasts.panel_level is 'The one panel''s mean on those events, adjusted in the same way.';
comment on column contrasts.other_level is 'The other''s.';
comment on column contrasts.scope is 'The part of the study that was compared.';
