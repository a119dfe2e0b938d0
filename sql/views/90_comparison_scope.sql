-- One row is an outlet under a source that figures are given for: itself, or its panel of several, whose source is null.
create or replace view comparison_sources as
select position, panel, outlet as source, outlet as member from outlets
union all
select position, panel, null, outlet from outlets where position in (
    select position from outlets group by position having count(*) > 1
);

-- The one row is what is to be compared. A study of two panels has no triplets.
create or replace view comparison_basis as
select if((select max(position) from outlets) = 2, 'events', basis) as basis, min_confidence from comparison_settings;

create or replace macro sharing_of(other_panels, panels) as
case other_panels when 0 then 'alone' when panels - 1 then 'all' else 'two' end;

create or replace macro is_agency(outlet) as outlet in ('ap', 'reuters', 'afp', 'bloomberg', 'upi', 'efe', 'rns');

create or replace view comparison_scope as
select
    stored_scope.* exclude (state),
    counts.articles,
    counts.compared_articles,
    counts.events,
from stored_scope
cross join (
    select
        count(*) as articles,
        count(*) filter (is_compared) as compared_articles,
        count(distinct event_id) filter (is_compared) as events,
    from scoped_articles
) as counts;

comment on view comparison_scope is 'The one row is the part of the study that the comparison''s views hold, as the latest `compare`, `report` or `run` left it.';
comment on column comparison_scope.scope is 'The scope in plain words.';
comment on column comparison_scope.about is 'The words of --about; null if none were given.';
comment on column comparison_scope.first_day is 'The day of --from, if any.';
comment on column comparison_scope.last_day is 'The day of --to, if any.';
comment on column comparison_scope.story_id is 'The story of --story, if any.';
comment on column comparison_scope.columns is 'The conditions of --where, each as column=value.';
comment on column comparison_scope.basis is 'events, or triplets if only those are compared.';
comment on column comparison_scope.min_confidence is 'The least confidence of an undecided candidate in compared_triplets; null if none counts.';
comment on column comparison_scope.is_complete is 'Every article in the scope has been read in full. A run leaves some of that to `compare`.';
comment on column comparison_scope.articles is 'The articles in the scope.';
comment on column comparison_scope.compared_articles is 'Those that the same-event figures rest on.';
comment on column comparison_scope.events is 'The events that those report.';

create or replace view articles_in_scope as
select
    article_id,
    event_id,
    panel,
    outlet,
    published_on,
    title,
    url,
    words,
    sentences,
    alone_sentences,
    other_sentences,
    panels,
    is_wire_copy,
    is_compared,
    (select scope from stored_scope) as scope,
from scoped_articles
inner join (select outlet, panel from outlets) using (outlet);

comment on view articles_in_scope is 'One row is an article in the comparison''s scope, of any length. A count is null until the article has been read or matched.';
comment on column articles_in_scope.article_id is 'The article.';
comment on column articles_in_scope.event_id is 'Its event. An approved triplet is in one event, which has the triplet''s id if alignment found none.';
comment on column articles_in_scope.panel is 'The key of the outlet''s panel.';
comment on column articles_in_scope.outlet is 'The key of the article''s outlet.';
comment on column articles_in_scope.published_on is 'The day of publication.';
comment on column articles_in_scope.title is 'The headline.';
comment on column articles_in_scope.url is 'The address; null if an import gave none.';
comment on column articles_in_scope.words is 'Its words, without boilerplate.';
comment on column articles_in_scope.sentences is 'Its sentences, without boilerplate.';
comment on column articles_in_scope.alone_sentences is 'Those that no report of another panel tells.';
comment on column articles_in_scope.other_sentences is 'The sentences of the other panels'' reports of the event.';
comment on column articles_in_scope.panels is 'How many panels reported the event.';
comment on column articles_in_scope.is_wire_copy is 'It is an agency''s text, by its credit or because another outlet has it word for word.';
comment on column articles_in_scope.is_compared is 'It is in compared_articles.';
comment on column articles_in_scope.scope is 'The scope in plain words.';

create or replace view compared_articles as
select * exclude (is_wire_copy, is_compared) from articles_in_scope where is_compared;

comment on view compared_articles is 'One row is an article that the same-event figures rest on: an outlet''s own report of an event of which another panel has one too.';
comment on column compared_articles.article_id is 'The article.';
comment on column compared_articles.event_id is 'Its event. An approved triplet is in one event, which has the triplet''s id if alignment found none.';
comment on column compared_articles.panel is 'The key of the outlet''s panel.';
comment on column compared_articles.outlet is 'The key of the article''s outlet.';
comment on column compared_articles.published_on is 'The day of publication.';
comment on column compared_articles.title is 'The headline.';
comment on column compared_articles.url is 'The address; null if an import gave none.';
comment on column compared_articles.words is 'Its words, without boilerplate.';
comment on column compared_articles.sentences is 'Its sentences, without boilerplate.';
comment on column compared_articles.alone_sentences is 'Those that no report of another panel tells.';
comment on column compared_articles.other_sentences is 'The sentences of the other panels'' reports of the event.';
comment on column compared_articles.panels is 'How many panels reported the event.';
comment on column compared_articles.scope is 'The scope in plain words.';

create or replace view boilerplate as
select article_id, outlet, start_offset, end_offset, kind, text
from stored_boilerplate
inner join scoped_articles using (block_id, article_id);

comment on view boilerplate is 'One row is a passage that is left out of every comparison, since it is no reporting. The stored text keeps it.';
comment on column boilerplate.article_id is 'The article.';
comment on column boilerplate.outlet is 'The key of the article''s outlet.';
comment on column boilerplate.start_offset is 'Where it begins in the article''s text, in code points from 0.';
comment on column boilerplate.end_offset is 'The first code point after it.';
comment on column boilerplate.kind is 'credit, dateline, caption, heading, link, hover_card, repeated_line or repeated_phrase.';
comment on column boilerplate.text is 'The passage.';

create or replace view compared_triplets as
select candidate_id, published_on, outlets, is_approved, confidence, has_wire_copy from scoped_triplets;

comment on view compared_triplets is 'One row is an approved triplet or a confident candidate whose articles were compared with each other. No article is in two of them.';
comment on column compared_triplets.candidate_id is 'The triplet. In a study of two panels, this is an event that both reported.';
comment on column compared_triplets.published_on is 'The day of its first article.';
comment on column compared_triplets.outlets is 'The keys of its articles'' outlets, in the order of the panels.';
comment on column compared_triplets.is_approved is 'A curator had approved it when it was compared.';
comment on column compared_triplets.confidence is 'The estimated chance that it is one event; null if alignment never proposed it.';
comment on column compared_triplets.has_wire_copy is 'An article is an agency''s text.';
