create or replace view bias_by_target as
select
    target,
    leaning,
    outlet,
    bias_type,
    count(*) as spans,
    count_if(polarity = 'negative')::bigint as negative,
from gold_spans
left join entities on entities.entity = gold_spans.target
group by all;

comment on view bias_by_target is 'One row is an outlet''s bias of one type toward one entity.';
comment on column bias_by_target.target is 'The entity''s name, as in entities.';
comment on column bias_by_target.leaning is 'liberal, conservative or neutral; null until a curator says.';
comment on column bias_by_target.outlet is 'The outlet''s key.';
comment on column bias_by_target.bias_type is 'lexical or informational.';
comment on column bias_by_target.spans is 'Gold spans.';
comment on column bias_by_target.negative is 'Those of negative polarity.';

create or replace macro leanings_of_sources(by_panel) as table
select
    if(by_panel, panel, outlet) as source,
    bias_type,
    leaning,
    sum(spans)::bigint as spans,
    sum(negative)::bigint as negative,
    sum(negative) / sum(spans) as negative_share,
from bias_by_target
inner join outlets using (outlet)
group by source, bias_type, leaning;

create or replace view bias_by_leaning as
select source as outlet, * exclude (source) from leanings_of_sources(false);

comment on view bias_by_leaning is 'One row is an outlet''s bias of one type toward the entities of one leaning: the paper''s Figure 3.';
comment on column bias_by_leaning.outlet is 'The outlet''s key.';
comment on column bias_by_leaning.bias_type is 'lexical or informational.';
comment on column bias_by_leaning.leaning is 'The targets'' leaning: liberal, conservative or neutral; null where nobody has said.';
comment on column bias_by_leaning.spans is 'Gold spans.';
comment on column bias_by_leaning.negative is 'Those of negative polarity.';
comment on column bias_by_leaning.negative_share is 'negative over spans, from 0 to 1.';
