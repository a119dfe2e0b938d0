-- Follows save_articles. Finds the best twin of each import whose id is not its
-- address: the same outlet's copy of the same text, up to 60 days away. A
-- printed copy also takes its twin's day, if that is earlier. The outcome
-- depends on what is stored, and not on the order of arrival.

-- Sentences lose their spaces, quotes and dashes, which print and web spell differently.
create temporary macro sentences_of(text) as
list_sort(list_distinct([
    md5_number_lower(sentence)
    for sentence in regexp_split_to_array(
        regexp_replace(lower(replace(left(text, 8000), ' ', '')), '[^\pL\pN.?!\n]+', '', 'g'), '[.?!\n]'
    )
    if length(sentence) >= 25
]));

-- Sorted hashes are in random order, so the first few are a fair sample.
create temporary macro sample_of(sentences) as sentences[:16];

create temporary table months_with_twins as
select distinct outlet, unnest(months_within(own_day, 60)) as month
from (select distinct outlet, own_day from stored_articles where own_day is not null);

create temporary table possible_twins as
select
    article_id,
    outlet,
    coalesce(own_day, published_on) as day,
    date_trunc('month', day)::date as month,
    own_day is not null as can_move,
    address_id,
    word_count,
    medium,
    -- How well the article knows the web day, the best first. A web edition can bear the day of a later update.
    case
        when not can_move then 0
        when medium = 'online' or address_id is not null then 1
        when medium is null then 2
        else 3
    end as rank,
    (rank, day, medium = 'print', -word_count, article_id) as merit,
from stored_articles
where (outlet, month) in (select (outlet, month) from months_with_twins);

create temporary table old_sketches as from sketches semi join replaced using (article_id);
delete from sketches where article_id in (select article_id from replaced);

create temporary table unsketched as from possible_twins anti join sketches using (article_id);

-- Stored texts are decompressed only where they are needed, and then only for a range of days.
set variable days_to_read = (
    select [min(day), max(day)] from unsketched anti join saved using (article_id)
);

create temporary table new_sketches as
select article_id, sentences_of(text) as sentences
from best_incoming
semi join saved using (article_id)
semi join unsketched using (article_id)
union all
select article_id, sentences_of(text)
from stored_articles
semi join unsketched using (article_id)
anti join saved using (article_id)
where published_on between getvariable('days_to_read')[1] and getvariable('days_to_read')[2];

insert into sketches from new_sketches;

-- The articles whose best twin may have changed.
create temporary table affected as
with changed as (
    select unnest(sentences) as sentence from (from old_sketches union all from new_sketches)
),

samples as (
    select article_id, unnest(sample_of(sentences)) as sentence
    from sketches
    where article_id in (select article_id from possible_twins where can_move)
)

select possible_twins.*, sentences
from possible_twins
inner join sketches using (article_id)
where article_id in (select article_id from samples semi join changed using (sentence));

create temporary table best_twins as
with wanted as (
    select article_id, outlet, day, unnest(sample_of(sentences)) as sentence from affected
),

-- Only a day's best holder of a sentence counts, or a stock phrase would pair every article with every other.
holders as (
    select outlet, sentence, month, day, arg_min(article_id, merit) as article_id
    from (select article_id, unnest(sentences) as sentence from sketches)
    semi join wanted using (sentence)
    inner join possible_twins using (article_id)
    group by all
),

pairs as (
    select distinct wanted.article_id, holders.article_id as twin_id
    from (select *, unnest(months_within(day, 60)) as month from wanted) as wanted
    inner join holders using (outlet, sentence, month)
    where abs(holders.day - wanted.day) <= 60 and holders.article_id <> wanted.article_id
),

compared as (
    select
        own.article_id,
        twin.article_id as twin_id,
        if(own.medium = 'online', own.day, least(own.day, twin.day)) as day,
        twin.merit,
        -- An opening or a teaser gives its day, but does not stand for the whole article.
        twin.word_count >= 0.7 * own.word_count as is_whole,
        own.address_id in (twin.article_id, twin.address_id) is true as has_same_address,
        twin.can_move and own.medium is not distinct from twin.medium as is_alike,
        abs(own.day - twin.day) as days_apart,
        len(list_intersect(own.sentences, sketches.sentences)) as shared,
        least(len(own.sentences), len(sketches.sentences)) as fewest,
    from pairs
    inner join affected as own using (article_id)
    inner join possible_twins as twin on twin.article_id = pairs.twin_id
    inner join sketches on sketches.article_id = twin.article_id
    where twin.merit < own.merit
)

select distinct on (article_id) article_id, day, if(is_whole, twin_id, null) as twin_id
from compared
where
    case
        when has_same_address then shared >= 0.25 * fewest
        -- Two copies of one kind on nearby days each keep their day, and alignment chooses between them.
        when is_alike then shared >= greatest(5, 0.7 * fewest) and days_apart > 3
        else shared >= greatest(5, 0.5 * fewest)
    end
order by article_id, merit;

update stored_articles
set published_on = matched.day, twin_id = matched.twin_id
from (
    select article_id, coalesce(best_twins.day, affected.day) as day, best_twins.twin_id
    from affected
    left join best_twins using (article_id)
) as matched
where
    stored_articles.article_id = matched.article_id
    and (published_on, stored_articles.twin_id) is distinct from (matched.day, matched.twin_id);
