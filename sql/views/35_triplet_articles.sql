create or replace view triplet_articles as
select
    latest_decisions.candidate_id,
    approved_articles.position,
    approved_articles.outlet,
    approved_articles.article_id,
    nullif(approved_articles.url, '') as url,
    approved_articles.title,
    approved_articles.published_on,
    approved_articles.text,
    approved_articles.text_sha256,
    approved_articles.sentence_starts,
    approved_articles.sentence_ends,
    outlets.panel,
from latest_decisions
inner join approved_articles using (decision_id)
inner join outlets using (outlet);

comment on view triplet_articles is 'One row is an article of an approved triplet, exactly as it was approved. No run changes it.';
comment on column triplet_articles.candidate_id is 'The triplet.';
comment on column triplet_articles.position is '1, 2 or 3: its panel''s place in the order of alignment.';
comment on column triplet_articles.outlet is 'The key of the article''s outlet.';
comment on column triplet_articles.article_id is 'The article.';
comment on column triplet_articles.url is 'Its address; null if an import gave none.';
comment on column triplet_articles.title is 'Its headline.';
comment on column triplet_articles.published_on is 'Its day of publication.';
comment on column triplet_articles.text is 'Its body, one paragraph a line.';
comment on column triplet_articles.text_sha256 is 'The SHA-256 of the body in UTF-8.';
comment on column triplet_articles.sentence_starts is 'Where each sentence begins, in code points from 0.';
comment on column triplet_articles.sentence_ends is 'Where each sentence ends: the first code point after it.';
comment on column triplet_articles.panel is 'The key of its outlet''s panel.';
