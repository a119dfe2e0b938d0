create or replace macro orderings_of_sources(by_panel) as table
with places as (
    select
        candidate_id,
        if(by_panel, panel, outlet) as source,
        position,
        list_position(['left', 'center', 'right'], stance) as place,
    from gold_stances
    inner join outlets using (outlet)
)

select
    one.source,
    other.source as other_source,
    count(*) as triplets,
    count_if(one.place < other.place)::bigint as to_the_left,
    count_if(one.place = other.place)::bigint as level,
    count_if(one.place > other.place)::bigint as to_the_right,
from places as one
inner join places as other on other.candidate_id = one.candidate_id and other.position > one.position
group by one.source, other.source;

create or replace view outlet_orderings as
select
    source as outlet,
    other_source as other_outlet,
    * exclude (source, other_source),
    -- The paper's expectation is about these two outlets, and none is made up for others.
    case [source, other_source]
        when ['fox', 'hpo'] then to_the_left
        when ['hpo', 'fox'] then to_the_right
    end as reversed,
from orderings_of_sources(false);

comment on view outlet_orderings is 'One row is a pair of outlets of different panels, and how the gold standard ordered their articles from left to right.';
comment on column outlet_orderings.outlet is 'The earlier of the two in the order of alignment.';
comment on column outlet_orderings.other_outlet is 'The later.';
comment on column outlet_orderings.triplets is 'The triplets in which both articles have a stance.';
comment on column outlet_orderings.to_the_left is 'Those in which outlet''s article is left of other_outlet''s.';
comment on column outlet_orderings.level is 'Those in which both have one stance.';
comment on column outlet_orderings.to_the_right is 'Those in which it is to the right.';
comment on column outlet_orderings.reversed is 'The paper''s reversed orderings: Fox News left of HuffPost. Null for any other pair.';
